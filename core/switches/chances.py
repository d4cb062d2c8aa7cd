"""How likely each on-screen key is to be wanted next."""

from collections import defaultdict

from core.offer import Offer
from core.prediction.ranking.shown import PASSED_OVER
from core.switches.colours import Colours
from core.switches.evidence import Evidence
from core.switches.layout import CALL, Rows, ScreenKey
from models.text.tokens import END, PAUSE

# What no model foresees, as a share of all.
ANY_KEY = 3e-4
ANY_LETTER = 6e-4
MISTAKE = 0.005  # for Delete, when no press was wrong
SPACE = 0.01  # within a word
ANY_SENTENCE = 0.002  # on offer
MOST_FOR_SENTENCES = 0.5
QUICK_REPLY, WITHIN_MESSAGE = 0.03, 0.1  # and how much less likely it is once a message is begun
ENDERS = {".": 0.3, "?": 0.15, "!": 0.05, "enter": 0.5, "say": 0.5}  # of a sentence's end


class KeyChances:
    """Gives each key a chance from the offer, the words passed over and the earlier presses."""

    def __init__(self) -> None:
        self._listed: dict[str, set[str]] = {}  # by the letters typed of this word
        self._last: Offer | None = None
        self._evidence = Evidence()

    def new_scan(self, rows: Rows, offer: Offer | None) -> Colours:
        """A scan of some keys. Without an offer, as in a menu, they are all alike."""
        keys = {(y, x): key for y, row in enumerate(rows) for x, key in enumerate(row)}
        spots = {key.name: spot for spot, key in keys.items()}
        foreseen = self._foreseen(offer) if offer else {}
        rest = 1 - min(sum(key.chance for key in keys.values()), MOST_FOR_SENTENCES)
        chances = {
            spot: key.chance + rest * foreseen.get(key.name, 0) + _unforeseen(key)
            for spot, key in keys.items()
        }
        board = rows, offer.place.text if offer else ""
        chances = self._evidence.weighed(chances, board, spots.get("backspace") if offer else None)
        return Colours(chances, spots[CALL], self._evidence, is_careful=not offer)

    def _foreseen(self, offer: Offer) -> dict[str, float]:
        prefix = offer.folded_prefix
        if not (self._last and offer.is_for_same_word(self._last)):
            self._listed = {}
        self._last = offer
        self._listed[prefix] = listed = {each.word for each in offer.suggestions}
        earlier = (self._listed.get(prefix[:length], set()) for length in range(len(prefix)))
        passed = set[str]().union(*earlier)
        scores = offer.next_keys(listed | passed)
        for n, each in enumerate(offer.suggestions, 1):
            score = each.score if each.is_correction else each.score / each.typed
            scores[f"pick_{n}"] = score * (PASSED_OVER if each.word in passed else 1)
        if END in scores:
            end = scores.pop(END)
            scores[","] = scores.pop(PAUSE)
            scores |= {name: end * share for name, share in ENDERS.items()}
        total = sum(scores.values()) or 1
        chances = defaultdict(float, {name: score / total for name, score in scores.items()})
        chances["backspace"] += MISTAKE
        for name in ("yes", "no", "urgent"):
            chances[name] = QUICK_REPLY * (WITHIN_MESSAGE if offer.place.text else 1)
        if prefix:
            chances[" "] += SPACE
        elif offer.starts_sentence and offer.place.text:
            chances["say"] = chances["enter"] = 0.5
        return chances


def _unforeseen(key: ScreenKey) -> float:
    if key.name.startswith("sentence_"):
        return ANY_SENTENCE
    return ANY_LETTER if len(key.name) == 1 and key.name.isalpha() else ANY_KEY
