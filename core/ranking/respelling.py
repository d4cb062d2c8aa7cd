"""Spellings of one word share their evidence, and take one place in the list."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import chain, islice

from core.ranking.completions import Candidate
from core.ranking.filters import Filters
from models.text.tokens import fold
from models.vocabulary import UNKNOWN_ID

OWN_TRIED = 2  # of the user's novel words that only start with the same letter


class Respeller:
    def __init__(self, filters: Filters) -> None:
        self._filters, self._rules, self._mixture = filters, filters.rules, filters.mixture
        self._dialects = filters.rules.model.language.dialects

    def merged(
        self, candidates: Iterator[Candidate], prefix: str, count: int
    ) -> Iterator[Candidate]:
        """The first `count` are ranked afresh; a merger further down seldom makes the list."""
        found: dict[str, Candidate] = {}
        for each in chain(islice(candidates, count), self._misspelt_otherwise(prefix)):
            self._add(each, prefix, found)
        yield from sorted(found.values(), key=lambda each: -each.score)
        for each in candidates:
            if word := self._add(each, prefix, found):
                yield found[word]

    def _add(self, candidate: Candidate, prefix: str, found: dict[str, Candidate]) -> str | None:
        """Returns its word, if that is new."""
        meant = self._filters.meant_by(candidate.word, prefix)
        word = self._preferred(meant or candidate.word, prefix)
        if is_new := word not in found:
            own = candidate.score if word == candidate.word else self._score(word) * candidate.typed
            twin = self._score(self._dialects.twins.get(word)) * candidate.typed
            found[word] = Candidate(own + twin, word, candidate.typed, twin)
        if meant:
            score, _, typed, shared = found[word]
            found[word] = Candidate(score + candidate.score, word, typed, shared + candidate.score)
        return word if is_new else None

    def _misspelt_otherwise(self, prefix: str) -> Iterator[Candidate]:
        """Uses of "wensday" count toward "wednesday" after "wed" too."""
        scores = self._mixture.listed_novel if prefix[1:] else {}
        others = [w for w in scores if w[0] == prefix[0] and not w.startswith(prefix)]
        for word in sorted(others, key=lambda word: -scores[word])[:OWN_TRIED]:
            if (self._filters.meant_by(word, prefix) or "").startswith(prefix):
                yield Candidate(scores[word], word)

    def _score(self, word: str | None) -> float:
        if word is None:
            return 0
        if (index := self._rules.model.vocabulary.id(word)) == UNKNOWN_ID:
            return self._mixture.listed_novel.get(word, 0)
        return float(self._mixture.at(slice(index, index + 1))[0])

    def _preferred(self, word: str, prefix: str) -> str:
        if (twin := self._dialects.twins.get(word)) is None:
            return word
        if word.startswith(prefix) != twin.startswith(prefix):
            return word if word.startswith(prefix) else twin
        leads = (self._dialects.lead(word, votes) for votes in self._votes)
        lead = next(filter(None, leads), 0) or self._score(word) - self._score(twin)
        return word if lead >= 0 else twin

    @cached_property
    def _votes(self) -> list[Counter[str]]:
        """From the most telling to the least."""
        policy, tokens = self._rules.policy, Counter(self._filters.document.tokens)
        return [
            Counter(filter(None, [policy.spelling])),
            self._dialects.votes((fold(token), uses) for token, uses in tokens.items()),
            self._rules.own_votes(self._rules.entries),
            Counter(filter(None, [policy.local_spelling])),
        ]
