"""Which sources each method is made of."""

from dataclasses import dataclass, field

from core.combiner import Combiner, Reweighter
from core.document import DocumentReader
from core.sources.backoff import Backoff, NgramScorer
from core.sources.topic import Topic
from models.errors import ForewordError
from models.model import Model
from models.ngrams.kneser_ney import KneserNey
from models.ngrams.stupid_backoff import StupidBackoff
from models.topics.options import TopicOptions
from models.topics.trigram import Trigram

SOURCES = {
    "mixture": ("topic",),
    "backoff": (),
    "trigram": (),
    "topic": ("topic",),
}
OPTIONAL = ("topic",)  # what `--without` can name


@dataclass(frozen=True)
class Method:
    name: str = "mixture"
    without: frozenset[str] = frozenset()
    topic: TopicOptions = field(default_factory=TopicOptions)

    def uses(self, source: str) -> bool:
        return source in SOURCES[self.name] and source not in self.without


def assemble(model: Model, method: Method) -> Combiner:
    """A mixture goes without the sources that its model has no tables for."""
    if method.name == "topic" and not model.topics:
        raise ForewordError(f"{model.folder.path}: this model was trained without --topics")
    backoff = Backoff(_scorer(model, method), model.vocabulary)
    reader = DocumentReader(model.vocabulary)
    reweighters: list[Reweighter] = []
    if method.uses("topic") and model.topics:
        reweighters.append(Topic(model, model.topics, method.topic, reader, backoff))
    return Combiner(backoff, reweighters)


def _scorer(model: Model, method: Method) -> NgramScorer:
    if method.name == "backoff":
        return StupidBackoff(model.ngrams)
    if method.name in ("trigram", "topic"):
        return Trigram(model.ngrams, method.topic)
    return KneserNey(model.ngrams)
