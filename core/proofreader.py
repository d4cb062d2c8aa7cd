"""Finding the words of one document that may be misspelt."""

from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache, partial

from core.checking.checker import Checker
from core.checking.markup import Markup
from core.checking.own_words import OwnWords, users_record
from core.checking.prose import Prose
from core.checking.replacements import Replacer
from core.checking.second_opinion import SecondOpinions
from core.checking.survey import Survey
from core.prediction.ranking.rules import Rules
from core.session import Session
from core.suggestion import Doubt
from models.language import ENGLISH, Language
from models.large_model.questions import Comparison
from models.text.line_ends import Span

SURVEYED = 12_000  # characters on either side of a span, from which its writer is judged
LONGEST_LINE = 2_000  # characters by which that is widened to whole lines
# Words that are judged together. A few give the first doubt soon, and many share the work.
FIRST_BATCH, LARGEST_BATCH = 100, 1600


class Proofreader:
    """Checks a document's English lines. Any thread may call it, and it holds up no suggestion."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._workspace = session.workspace
        self._users_rate = lru_cache(maxsize=1)(self._read_users_rate)
        client = self._workspace.large_model
        self._opinions = SecondOpinions(client) if client else None

    def doubts(
        self,
        text: str,
        start: int,
        end: int,
        markup: Markup = Markup.MARKDOWN,
        goes_on: Callable[[int], bool] = lambda _: True,
        *,
        may_wait: bool = False,
    ) -> Iterator[Doubt]:
        """The doubts that start in a span, in order.

        Now and then it asks whether it `goes_on`, with the offset that it has come to. Unless it
        `may_wait` for neural mode's model, it goes by the answers that it has had already.
        """
        policy = self._session.policy
        if ENGLISH not in self._workspace.codes or policy.language not in (None, ENGLISH):
            return
        engine = self._workspace.engine(ENGLISH)
        model, rules, store = engine.model, engine.rules(policy), engine.words.store
        excerpt = _whole_lines(text, start - SURVEYED, end + SURVEYED)
        prose = Prose(model, engine.redactor, text, excerpt, markup, self._foreign(text, excerpt))
        taken = self._session.corrections_taken().get(ENGLISH, {})
        added = frozenset(rules.lists.added)
        survey = Survey(model, prose, added, self._users_rate(rules), len(taken))
        own = OwnWords(rules, survey, store)
        replacer = Replacer(rules, prose, survey, own, taken)
        for batch in _batches(prose, prose.places_around(start, end)):
            if not goes_on(prose.start(batch[0])):
                return
            places = [place for place in batch if not _is_kept_name(rules, prose, place)]
            waits = partial(goes_on, prose.start(batch[0])) if may_wait else lambda: False
            ask = partial(self._second_opinion, waits)
            for finding in self._checker.findings(prose, survey, places, own.near, ask):
                doubt = replacer.doubt(finding, text)
                if doubt and start <= doubt.start < end:
                    yield doubt

    @property
    def has_second_opinion(self) -> bool:
        """Whether neural mode is on, so that waiting could give better doubts."""
        client = self._workspace.large_model
        return bool(client and client.is_ready) and "neural" not in self._session.policy.paused

    def unchecked_language(self, text: str, cursor: int) -> Language | None:
        """The language at a place, if it has no spelling check."""
        code = self._session.policy.language or self._workspace.detector.at(text, cursor)
        language = self._workspace.model(code).language
        return None if language.has_dictionary else language

    @cached_property
    def _checker(self) -> Checker:
        return Checker(self._workspace.model(ENGLISH))

    def _second_opinion(self, may_wait: Callable[[], bool], question: Comparison) -> float | None:
        if self._opinions and self.has_second_opinion:
            return self._opinions.gain(question, may_wait)
        return None

    def _read_users_rate(self, rules: Rules) -> float:
        """It is read again when the rules are new, as they are after any change in the store."""
        return users_record(rules.model, self._workspace.words(ENGLISH).store).rate()

    def _foreign(self, text: str, excerpt: Span) -> list[Span]:
        first, last = excerpt
        found = self._workspace.detector.spans(text[first:last], self._session.policy.language)
        return [span for code, spans in found.items() if code != ENGLISH for span in spans]


def _is_kept_name(rules: Rules, prose: Prose, place: int) -> bool:
    return prose.written[place][0].isupper() and rules.is_kept_name(prose.tokens[place])


def _whole_lines(text: str, start: int, end: int) -> Span:
    """Widen a span to whole lines, unless they are very long."""
    start, end = max(start, 0), min(end, len(text))
    earliest = max(start - LONGEST_LINE, 0)
    first = max(text.rfind("\n", earliest, start) + 1, earliest)
    last = text.find("\n", end, end + LONGEST_LINE)
    return first, min(end + LONGEST_LINE, len(text)) if last < 0 else last


def _batches(prose: Prose, places: list[int]) -> Iterator[list[int]]:
    """Some words in growing batches. Each ends with a sentence, unless that is very long."""
    size, first = FIRST_BATCH, 0
    while first < len(places):
        last = min(first + size, len(places))
        sentence_end = prose.sentence_of(places[last - 1]).stop
        while last < min(len(places), first + 2 * size) and places[last] < sentence_end:
            last += 1
        yield places[first:last]
        size, first = min(2 * size, LARGEST_BATCH), last
