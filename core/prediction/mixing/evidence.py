"""What a source says of the next word."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from models.folder import Array, Ids

# One source's weights: by kind of evidence, a coefficient for each of its features. Under
# "beside SOURCE", two more say what its whole weight w becomes when that source speaks too:
# exp(a + b log w).
SourceWeights = Mapping[str, Sequence[float]]
# A kind of evidence whose weight is set and not fitted, so no "beside" was fitted for it either.
UNFITTED = "unfitted"


class Evidence(NamedTuple):
    """A distribution over words. Its weight is exp(coefficients · features); the n-grams' is 1."""

    kind: str
    features: Sequence[float]
    ids: Ids  # of known words, each once
    probabilities: Array
    novel: Mapping[str, float] = {}  # the words that the model lacks
    # For a source with many novel words: those with a prefix. `novel` then has only the likeliest.
    novel_by_prefix: Callable[[str], Mapping[str, float]] | None = None
    # For a source that scores known words on demand. `ids` then has only the likeliest.
    at: Callable[[Ids], Array] | None = None
    is_users: bool = False  # the user wrote these words, so they are no slips of the corpus
    habit_uses: float = 0  # if it goes by the last three tokens, how often the user wrote them
    # For a source that knows case: by id, the part that has a capital; and novel words' forms.
    capitals: Array | None = None
    forms: Mapping[str, str] = {}

    def ids_above(self, least: float) -> Array:
        """The ids of the listed words that are likelier than some probability."""
        places = (self.probabilities > least).nonzero()[0]
        return places if isinstance(self.ids, slice) else self.ids[places]

    def novel_starting(self, prefix: str) -> Mapping[str, float]:
        """The probabilities of the novel words that start with a prefix."""
        if not prefix:
            return self.novel
        if self.novel_by_prefix:
            return self.novel_by_prefix(prefix)
        return {word: each for word, each in self.novel.items() if word.startswith(prefix)}

    def probability(self, word: str, word_id: int | None, prefix: str = "") -> float:
        """The probability of one word. A novel word has no id, and is looked up by a prefix."""
        if word_id is None:
            return self.novel_starting(prefix).get(word, 0.0)
        if self.at:
            return float(self.at(slice(word_id, word_id + 1))[0])
        if isinstance(self.ids, slice):
            return float(self.probabilities[word_id])
        return float(self.probabilities[self.ids == word_id].sum())
