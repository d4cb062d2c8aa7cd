"""Which sources each method is made of."""

from dataclasses import dataclass, field

from core.combiner import Combiner, Reweighter
from core.document import DocumentReader
from core.sources.backoff import Backoff, NgramScorer
from core.sources.style import Style, WordFrequencies
from core.sources.topic import Topic
from models.errors import ForewordError
from models.model import Model
from models.ngrams.kneser_ney import KneserNey
from models.ngrams.stupid_backoff import StupidBackoff
from models.topics.options import TopicOptions
from models.topics.trigram import Trigram

SOURCES = {
    "mixture": ("topic", "style"),
    "backoff": (),
    "trigram": (),
    "topic": ("topic",),
    "style": ("style",),
}
OPTIONAL = SOURCES["mixture"]  # what `--without` can name
STYLE_WORD_POWER = 0.3  # the weight in the mixture of each style's own word frequencies


@dataclass(frozen=True)
class Method:
    name: str = "mixture"
    without: frozenset[str] = frozenset()
    topic: TopicOptions = field(default_factory=TopicOptions)
    style: str | None = None  # pinned

    def uses(self, source: str) -> bool:
        return source in SOURCES[self.name] and source not in self.without


def assemble(model: Model, method: Method) -> Combiner:
    """A mixture goes without the sources that its model has no tables for."""
    if method.name == "topic" and not model.topics:
        raise ForewordError(f"{model.folder.path}: this model was trained without --topics")
    if (method.name == "style" or method.style) and not model.styles:
        raise ForewordError(f"{model.folder.path}: this model was trained without --tagged")
    backoff = Backoff(_scorer(model, method), model.vocabulary)
    reader = DocumentReader(model.vocabulary)
    reweighters: list[Reweighter] = []
    if method.uses("topic") and model.topics:
        reweighters.append(Topic(model, model.topics, method.topic, reader, backoff))
    if method.uses("style") and model.styles:
        power = 0 if method.name == "style" else STYLE_WORD_POWER
        style = Style(model.styles, reader, backoff, power)
        style.pin(method.style)
        reweighters.append(style)
    return Combiner(backoff, reweighters)


def _scorer(model: Model, method: Method) -> NgramScorer:
    if method.name == "backoff":
        return StupidBackoff(model.ngrams)
    if method.name in ("trigram", "topic"):
        return Trigram(model.ngrams, method.topic)
    return WordFrequencies(model) if method.name == "style" else KneserNey(model.ngrams)
