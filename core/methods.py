"""Which sources each method is made of."""

from dataclasses import dataclass

from core.combiner import Combiner, Reweighter, Witness
from core.document import DocumentReader
from core.learning.store import WordStore
from core.sources.backoff import Backoff, NgramScorer
from core.sources.own_words import OwnWords
from core.sources.style import Style, WordFrequencies
from core.sources.topic import Topic
from core.sources.your_words import YourWords
from core.weights import tuned_weights
from models.errors import ForewordError
from models.model import Model
from models.ngrams.kneser_ney import KneserNey
from models.ngrams.stupid_backoff import StupidBackoff
from models.topics.options import TopicOptions
from models.topics.trigram import Trigram

OPTIONAL = ("topic", "style", "document", "you", "case", "spelling")  # what `--without` can name
SOURCES = {
    "mixture": OPTIONAL,
    "neural": (*OPTIONAL, "neural"),
    "backoff": (),
    "trigram": (),
    "topic": ("topic",),
    "style": ("style",),
}
NEAREST = 40  # topics in the mixture: fewer than alone, for speed


@dataclass(frozen=True)
class Method:
    name: str = "mixture"
    without: frozenset[str] = frozenset()
    topic_options: tuple[str, ...] = ()  # each NAME=VALUE
    style: str | None = None  # pinned

    def uses(self, source: str) -> bool:
        return source in SOURCES[self.name] and source not in self.without


def assemble(model: Model, method: Method, store: WordStore | None = None) -> Combiner:
    """A mixture goes without the sources that its model has no tables for."""
    if method.name == "topic" and not model.topics:
        raise ForewordError(f"{model.folder.path}: this model was trained without --topics")
    if (method.name == "style" or method.style) and not model.styles:
        raise ForewordError(f"{model.folder.path}: this model was trained without --tagged")
    weights, is_alone = tuned_weights(), method.name in ("topic", "style")
    options = (
        TopicOptions() if is_alone else TopicOptions(alpha=weights.topic_alpha, nearest=NEAREST)
    )
    options = options.changed(method.topic_options)
    backoff = Backoff(_scorer(model, method, options), model.vocabulary)
    reader, unigrams = DocumentReader(model), backoff.scores(())
    reweighters: list[Reweighter] = []
    witnesses: list[Witness] = []
    if method.uses("topic") and model.topics:
        reweighters.append(Topic(model, model.topics, options, reader, backoff))
    if method.uses("style") and model.styles:
        style = Style(model.styles, reader, backoff, 0 if is_alone else weights.style_word_power)
        style.pin(method.style)
        reweighters.append(style)
    if method.uses("document"):
        witnesses.append(OwnWords(reader, unigrams))
    if method.uses("you") and store:
        witnesses.append(YourWords(store, reader, unigrams))
    return Combiner(backoff, reader, reweighters, witnesses, weights)


def _scorer(model: Model, method: Method, options: TopicOptions) -> NgramScorer:
    if method.name == "backoff":
        return StupidBackoff(model.ngrams)
    if method.name in ("trigram", "topic"):
        return Trigram(model.ngrams, options)
    return WordFrequencies(model) if method.name == "style" else KneserNey(model.ngrams)
