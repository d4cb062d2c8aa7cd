"""Which sources there are, and which of them each method is made of."""

from dataclasses import dataclass

from core.prediction.sources.after import AfterSource
from core.prediction.sources.document import DocumentSource
from core.prediction.sources.endings import EndingsSource
from core.prediction.sources.lstm import LstmSource
from core.prediction.sources.neural import NeuralSource
from core.prediction.sources.ngrams import Scorer
from core.prediction.sources.source import Source
from core.prediction.sources.style import StyleSource
from core.prediction.sources.topic import TopicSource
from core.prediction.sources.you import YouSource
from models.model import Model
from models.ngrams.stupid_backoff import StupidBackoff
from models.ngrams.unigram import Unigram
from models.topics.options import TopicOptions
from models.topics.trigram import Trigram

SOURCES: list[type[Source]] = [
    TopicSource,
    StyleSource,
    DocumentSource,
    EndingsSource,
    YouSource,
    LstmSource,
    NeuralSource,
    AfterSource,
]
MIXTURES = ("mixture", "neural")
METHODS = (*MIXTURES, "backoff", "trigram", "topic", "style")
RANKING_AIDS = ("case", "spelling")


def optional_parts() -> list[str]:
    """The sources and aids that `--without` can name."""
    return [*(source.name for source in SOURCES if source.in_mixture), *RANKING_AIDS]


@dataclass(frozen=True)
class Method:
    """A way to score words, as `--method` and `--without` describe it."""

    name: str = "mixture"
    without: frozenset[str] = frozenset()
    topic_options: tuple[str, ...] = ()  # each NAME=VALUE

    @property
    def is_mixture(self) -> bool:
        return self.name in MIXTURES

    def uses(self, part: str) -> bool:
        """Whether a source or an aid to ranking takes part."""
        is_part = part == self.name or (self.is_mixture and part in optional_parts())
        return is_part and part not in self.without

    def scorer(self, model: Model) -> Scorer:
        """The formula for the n-grams, which the sources then adapt."""
        options = TopicOptions().changed(self.topic_options)
        if self.name == "backoff":
            return StupidBackoff(model.ngrams)
        if self.name in ("trigram", "topic"):
            return Trigram(model.ngrams, options)
        return Unigram(model.ngrams) if self.name == "style" else model.kneser_ney
