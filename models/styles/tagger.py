"""A trigram hidden Markov tagger (as Brants 2000), made of the style model's own tables."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from models.styles.pieces import pieces
from models.styles.tables import StyleTables
from models.text.tokens import END, fold

BEAM = 1e-3  # paths this much less likely than the best are dropped
LONGEST_SENTENCE = 60  # tokens; a longer one is tagged in parts, which bounds a word's cost
NAME_SHARE = 0.01  # any word with a capital may be a name

Path = tuple[float, tuple[int, ...]]  # probability and tags


class Tagger:
    """Finds the likeliest parts of speech of a text, a sentence at a time."""

    def __init__(self, tables: StyleTables) -> None:
        self._tables = tables
        self._transitions = tables.pooled.tolist()
        self._tag_rates = tables.tag_rates.tolist()
        self._name = tables.tags.index("NNP")
        self.tag_sentence = lru_cache(maxsize=256)(self._viterbi)
        self._paths = lru_cache(maxsize=2 * LONGEST_SENTENCE)(self._extend)
        self._emissions = lru_cache(maxsize=4000)(self._likelihoods)

    def tag(self, tokens: Sequence[str]) -> list[int]:
        """A tag for each piece of each token."""
        return [tag for sentence in _sentences(tokens) for tag in self.tag_sentence(sentence)]

    def _viterbi(self, sentence: tuple[str, ...]) -> tuple[int, ...]:
        return max(self._paths(sentence))[1][2:]

    def _extend(self, sentence: tuple[str, ...]) -> list[Path]:
        """The best paths through a sentence, from those through it without its last token."""
        if not sentence:
            return [(1.0, (0, 0))]
        paths = self._paths(sentence[:-1])
        for place, piece in enumerate(pieces(sentence[-1]), len(sentence) - 1):
            best: dict[tuple[int, int], Path] = {}
            emissions = self._emissions(piece, place == 0)
            for probability, tags in paths:
                transitions = self._transitions[tags[-2]][tags[-1]]
                for tag, emission in emissions:
                    score = probability * transitions[tag] * emission
                    if score > best.get((tags[-1], tag), (0,))[0]:
                        best[tags[-1], tag] = (score, tags)
            top = max(best.values())[0]
            paths = [(p / top, (*tags, k[1])) for k, (p, tags) in best.items() if p >= top * BEAM]
        return paths

    def _likelihoods(self, piece: str, is_first: bool) -> list[tuple[int, float]]:
        """P(piece | tag), but for a constant: P(tag | word) / P(tag) × P(its case | tag)."""
        shares = self._tables.tags_of(fold(piece))
        if piece[0].isupper():
            shares = {self._name: NAME_SHARE} | shares
        likelihoods = []
        for tag, share in shares.items():
            capital = self._tables.capital_rates[tag]
            if not piece[0].isupper():
                case = 1 - capital
            elif is_first:
                case = 1
            else:
                case = capital
            likelihoods.append((tag, share / self._tag_rates[tag] * max(case, 1e-4)))
        return likelihoods


def _sentences(tokens: Sequence[str]) -> Iterator[tuple[str, ...]]:
    start = 0
    for end, token in enumerate(tokens, 1):
        if token == END or end - start == LONGEST_SENTENCE or end == len(tokens):
            yield tuple(tokens[start:end])
            start = end
