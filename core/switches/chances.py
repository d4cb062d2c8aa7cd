"""How likely each on-screen key is to be wanted next."""

from collections import defaultdict

from core.switches.grid import Spot
from core.switches.layout import Rows
from core.word import Offer
from models.text.sounds import unmarked
from models.text.tokens import END, PAUSE, fold
from models.vocabulary import UNKNOWN_ID

# What no model foresees, as a share of all.
ANY_KEY, ANY_LETTER, MISTAKE, SPACE, SENTENCE = 3e-4, 6e-4, 0.02, 0.01, 0.02
PASSED_OVER = 0.1  # times as likely, for a word that was listed a letter ago
ENDERS = {".": 0.3, "?": 0.15, "!": 0.05, "enter": 0.5, "say": 0.5}  # of a sentence's end


class Chances:
    def __init__(self) -> None:
        self._listed: dict[str, set[str]] = {}  # by the letters typed of this word
        self._situation: object = None

    def of(self, rows: Rows, offer: Offer | None) -> dict[Spot, float]:
        """Without an offer, as in a menu, all keys are alike."""
        foreseen = self._foreseen(offer) if offer else {}
        return {
            (y, x): foreseen.get(key.name, 0)
            + (ANY_LETTER if key.name.isalpha() and not key.name[1:] else ANY_KEY)
            + SENTENCE * key.is_wide * bool(offer)
            for y, row in enumerate(rows)
            for x, key in enumerate(row)
        }

    def _foreseen(self, offer: Offer) -> dict[str, float]:
        prefix, mixture = offer.context.folded_prefix, offer.ranker.mixture
        if offer.situation is not self._situation:
            self._situation, self._listed = offer.situation, {}
        self._listed[prefix] = listed = {each.word for each in offer.suggestions}
        earlier = (self._listed.get(prefix[:length], set()) for length in range(len(prefix)))
        passed = set[str]().union(*earlier)
        masses = _by_next_letter(offer, listed | passed)
        for n, each in enumerate(offer.suggestions, 1):
            score = each.score if each.is_correction else each.score / each.typed
            masses[f"pick_{n}"] = score * (PASSED_OVER if each.word in passed else 1)
        vocabulary = offer.ranker.filters.rules.model.vocabulary
        if not prefix and not offer.situation.document.starts_sentence:
            pause, end = mixture.adapted.base[list(vocabulary.ids((PAUSE, END)))].tolist()
            masses |= {",": pause} | {name: end * share for name, share in ENDERS.items()}
        total = sum(masses.values()) or 1
        chances = defaultdict(float, {name: mass / total for name, mass in masses.items()})
        chances["backspace"] += MISTAKE
        chances[" "] += SPACE * bool(prefix)
        if offer.situation.document.starts_sentence and offer.place.text and not prefix:
            chances["say"] = chances["enter"] = 0.5
        return chances


def _by_next_letter(offer: Offer, skipped: set[str]) -> dict[str, float]:
    """The summed scores of the words that go on with each letter, or that end here."""
    prefix, mixture = offer.context.folded_prefix, offer.ranker.mixture
    model, masses = offer.ranker.filters.rules.model, defaultdict[str, float](float)
    span = model.vocabulary.span(prefix)
    scores = mixture.at(span).copy()
    for word in skipped:
        if word.startswith(prefix) and (index := model.vocabulary.id(word)) != UNKNOWN_ID:
            scores[index - span.start] = 0
    if len(scores) and model.vocabulary.words[span.start] == prefix:
        masses[" "] = float(scores[0])
    for letter in {*"".join(model.language.keyboard), "'"} - {" "}:
        part = model.vocabulary.span(prefix + letter)
        masses[letter] = float(scores[part.start - span.start : part.stop - span.start].sum())
    for word, score in mixture.novel(prefix).items():
        if word not in skipped:
            masses[unmarked(fold(word[len(prefix) :][:1])) or " "] += score
    return dict(masses)
