"""Spellings of one word share their evidence, and take one place in the list."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import chain, islice

from core.prediction.mixing.mixture import Mixture
from core.prediction.ranking.completions import Candidate
from core.prediction.ranking.filters import Filters
from core.prediction.ranking.rules import Rules
from core.reading.surroundings import Surroundings
from models.text.tokens import fold
from models.vocabulary import UNKNOWN_ID

OWN_TRIED = 2  # of the user's novel words that only start with the same letter


class Respeller:
    """Merges a word's British and American spellings, and the user's misspellings of it."""

    def __init__(
        self, rules: Rules, surroundings: Surroundings, mixture: Mixture, filters: Filters
    ) -> None:
        self._rules, self._surroundings = rules, surroundings
        self._mixture, self._filters = mixture, filters
        self._vocabulary, self._dialects = rules.model.vocabulary, rules.model.language.dialects

    def merged(
        self, candidates: Iterator[Candidate], prefix: str, count: int
    ) -> Iterator[Candidate]:
        """Merge some candidates. The first `count` are ranked afresh; later ones seldom matter."""
        found: dict[str, Candidate] = {}
        for each in chain(islice(candidates, count), self._misspelt_otherwise(prefix)):
            self._add(each, prefix, found)
        yield from sorted(found.values(), key=lambda each: -each.score)
        for each in candidates:
            if word := self._add(each, prefix, found):
                yield found[word]

    def _add(self, candidate: Candidate, prefix: str, found: dict[str, Candidate]) -> str | None:
        """Count a candidate toward its word, and return that word if it was not found before."""
        meant = self._filters.meant_by(candidate.word, prefix)
        if meant is None and candidate.word not in self._dialects.twins:  # as nearly all are
            is_new = found.setdefault(candidate.word, candidate) is candidate
            return candidate.word if is_new else None
        word = self._preferred(meant or candidate.word, prefix)
        is_new = word not in found
        if is_new:
            own = candidate.score if word == candidate.word else self.score(word) * candidate.typed
            twin = self.score(self._dialects.twins.get(word)) * candidate.typed
            found[word] = Candidate(own + twin, word, candidate.typed, twin)
        if meant:
            so_far = found[word]
            found[word] = so_far._replace(
                score=so_far.score + candidate.score, shared=so_far.shared + candidate.score
            )
        return word if is_new else None

    def _misspelt_otherwise(self, prefix: str) -> Iterator[Candidate]:
        """Misspellings that start differently: "wensday" counts toward "wednesday" after "wed"."""
        scores = self._mixture.novel(prefix[0]) if len(prefix) > 1 else {}
        others = [word for word in scores if not word.startswith(prefix)]
        for word in sorted(others, key=lambda word: -scores[word])[:OWN_TRIED]:
            if (self._filters.meant_by(word, prefix) or "").startswith(prefix):
                yield Candidate(scores[word], word)

    def score(self, word: str | None) -> float:
        """The score of one spelling, known or novel."""
        if word is None:
            return 0
        word_id = self._vocabulary.id(word)
        if word_id == UNKNOWN_ID:
            return self._mixture.novel(word[0]).get(word, 0)
        return self._mixture.score(word_id)

    def _preferred(self, word: str, prefix: str) -> str:
        """Which of a word's two spellings to show."""
        twin = self._dialects.twins.get(word)
        if twin is None:
            return word
        if word.startswith(prefix) != twin.startswith(prefix):
            return word if word.startswith(prefix) else twin
        lead = self._rules.dialect_lead(word, lambda: self._documents_dialect)
        return word if (lead or self.score(word) - self.score(twin)) >= 0 else twin

    @cached_property
    def _documents_dialect(self) -> Counter[str]:
        uses = Counter(self._surroundings.tokens)
        return self._dialects.votes((fold(token), count) for token, count in uses.items())
