"""What a source says of the next word."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from core.mixing.adapted import Ids
from models.folder import Array

# By kind of evidence, a coefficient for each of its features. Under "beside SOURCE", two more
# say what the whole weight w becomes when that source speaks too: exp(a + b log w).
Trust = Mapping[str, Sequence[float]]


@dataclass(frozen=True, eq=False)
class Evidence:
    """A distribution over words. Its weight is exp(trust · features), where the base's is 1."""

    kind: str
    features: Sequence[float]
    ids: Ids  # of known words, each once
    probabilities: Array
    novel: Mapping[str, float] = field(default_factory=dict)  # the words that the model lacks
    # More of those by prefix, from a source too large to list.
    complete: Callable[[str], Mapping[str, float]] | None = None
    # From a source that works out its known words on demand. `ids` are then only its leaders.
    at: Callable[[Ids], Array] | None = None
    is_users: bool = False  # the user wrote these words, so they are no slips of the corpus
    # From a source that knows case: by id, the part that has a capital; and novel words' forms.
    capitals: Array | None = None
    forms: Mapping[str, str] = field(default_factory=dict)

    def ids_above(self, least: float) -> Array:
        places = (self.probabilities > least).nonzero()[0]
        return places if isinstance(self.ids, slice) else self.ids[places]

    def of(self, word: str, index: int | None) -> float:
        """The probability of one word, which has an id unless it is novel."""
        if index is None:
            return self.novel.get(word, 0.0)
        if self.at:
            return float(self.at(slice(index, index + 1))[0])
        if isinstance(self.ids, slice):
            return float(self.probabilities[index])
        return float(self.probabilities[self.ids == index].sum())
