"""The lists that would be shown if some words were taken.

Phrases are made of these, so every source and filter has its say in each of their words. And the
large model is asked about them early, so that its answer is there when a word is taken.
"""

from collections.abc import Callable, Generator, Sequence
from typing import Generic, NamedTuple, TypeVar

from core.prediction.ranking.shown import LastList
from core.prediction.word_in_progress import WordInProgress, WordOpener
from core.reading.context import Context, Passage, passage_after
from core.suggestion import Suggestion
from models.text.tokens import END, PAUSE
from models.vocabulary import UNKNOWN_ID

FOLLOWERS, LEAST_SCORE = 4, 0.06  # of the words that are taken from each of those lists
ENTRY_PROBABILITY = 0.3  # of a remembered text, after words that it has followed before

Path = tuple[str, ...]  # the words that would be taken, as written
# Work in steps of a few milliseconds, between which a key can be handled. Each step yields
# whether it is only waiting for the large model.
Steps = Generator[bool, None, None]
WAITING_SECONDS = 0.008  # after such a step
Result = TypeVar("Result")


class Work(Generic[Result]):
    """Steps to loop over, which leave a `result` once they are done."""

    result: Result

    def __init__(self, steps: Generator[bool, None, Result]) -> None:
        self._steps = steps

    def __iter__(self) -> Steps:
        self.result = yield from self._steps


class Followers(NamedTuple):
    """What may come after a path."""

    words: list[tuple[Suggestion, float]]  # each with its probability
    end_probability: float  # that the sentence ends instead


class Lookahead:
    """Looks beyond one word. What it finds serves for all of that word's letters."""

    def __init__(self, word: WordInProgress, opener: WordOpener) -> None:
        self.word = word
        self._opener = opener
        self._open: dict[Path, WordInProgress] = {}  # each takes megabytes, so few stay
        self._followers: dict[Path, Followers] = {}
        self._prepared: WordInProgress | None = None  # by `prepare_after`

    def ready_word(self, passage: Passage) -> WordInProgress | None:
        """The next word, if it has been begun with this very passage."""
        for word in (self._prepared, *self._open.values()):
            if word and word.passage == passage:
                word.situation.inbox.ask_again()  # its question may have given way to others
                return word
        return None

    def prepare_after(self, text: str) -> None:
        """Begin the word after one that may be taken, just as it would be begun at the cursor."""
        if self._has_late_source:
            return  # `read_ahead` has begun it, and asked about it too
        passage = passage_after(self.word.passage, text)
        if not (self._prepared and self._prepared.passage == passage):
            self._prepared = self._opener.open(passage, self.word.rules)

    def read_ahead(self, listed: Sequence[str]) -> Steps:
        """Have the large model, if it is in use, read each of the listed words."""
        if self._has_late_source:
            paths = [(text,) for text in listed]
            self._open = {path: self._open[path] for path in paths if path in self._open}
            yield from self._begin(paths, asks=True)

    def followers(
        self, paths: Sequence[Path], may_wait: Callable[[], bool]
    ) -> Generator[bool, None, list[Followers]]:
        """What may come after each path. The large model has its say while it `may_wait`."""
        found = dict(self._followers)
        new = [path for path in paths if path not in found]
        words = yield from self._begin(new, asks=may_wait())
        while may_wait() and any(word.situation.inbox.is_awaited for word in words):
            yield True
        for path, word in zip(new, words, strict=True):
            found[path] = _followers_at(word)
            if not word.situation.inbox.is_awaited:
                self._followers[path] = found[path]
            yield False
        return [found[path] for path in paths]

    @property
    def _has_late_source(self) -> bool:
        return self.word.situation.inbox.is_in_use

    def _begin(
        self, paths: Sequence[Path], *, asks: bool
    ) -> Generator[bool, None, list[WordInProgress]]:
        root, words = self.word, []
        for path in paths:
            word = self._open.get(path)
            if word is None:
                passage = passage_after(root.passage, " ".join(path))
                word = self._opener.open(passage, root.rules, root.mixture.adapted.factors)
                if len(path) == 1 and self._has_late_source:
                    self._open[path] = word
                yield False
            words.append(word)
        for source in root.sources if asks else []:
            source.ask_ahead(root.situation, [(word.situation, word.mixture) for word in words])
        return words


def habit_probability(place: WordInProgress, token: str) -> float:
    """How sure a token is by the user's habit alone: nearly so, after three times in three.

    The mixture's weights are fitted to rank words, and leave far more doubt than that.
    """
    token_id = place.engine.model.vocabulary.id(token)
    habits = (each for _, each in place.mixture.said if each.habit_uses)
    known = None if token_id == UNKNOWN_ID else token_id
    shares = (each.probability(token, known) * (1 - each.habit_uses**-2) for each in habits)
    return max(shares, default=0)


def _followers_at(word: WordInProgress) -> Followers:
    if word.situation.inbox.answers:
        word.take_in_late_evidence("")
    mixture, vocabulary = word.ranker.mixture, word.engine.model.vocabulary
    # No network scores marks, so the other sources' share of them stands for the whole mixture's.
    weights = mixture.source_weights()
    others = 1 - sum(weights.get(each.name, 0) for each in word.sources if each.is_network)
    end, pause = (mixture.score(vocabulary.id(mark)) / others for mark in (END, PAUSE))
    blind = sum(weights.get(each.name, 0) for each in word.sources if each.expects_a_word)
    no_mark = 1 - blind * min(end + pause, 1)
    likely = int((mixture.likely[1] > LEAST_SCORE).sum())
    likely += sum(score > LEAST_SCORE for score in mixture.novel("").values())
    count = FOLLOWERS if word.rules.entries else min(likely, FOLLOWERS)
    listed = word.ranker.rank(Context(word.passage, space_owed=True), count, LastList())

    def probability(follower: Suggestion) -> float:
        if follower.is_expansion:
            return no_mark * ENTRY_PROBABILITY
        return max(no_mark * follower.score, habit_probability(word, follower.word))

    words = [
        (each, probability(each))
        for each in listed
        if not (each.censored or each.replaces or "\n" in each.text)
    ]
    return Followers(words, max(end, habit_probability(word, END)))
