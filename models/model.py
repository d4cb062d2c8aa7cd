"""A trained model, whose parts are opened only when a method asks for them."""

import json
from functools import cached_property
from pathlib import Path

from models.care_words import CareWords
from models.errors import ForewordError
from models.folder import SHIPPED_MODEL, ModelFolder
from models.language import language_of
from models.lstm.layers import Layers
from models.lstm.network import Lstm
from models.ngrams.kneser_ney import KneserNey
from models.ngrams.tables import NgramTables
from models.spelling.confusables import Confusables
from models.spelling.corrector import Corrector
from models.spelling.judge import WordJudge
from models.spelling.lexicon import Lexicon
from models.styles.identification import StyleIdentifier
from models.styles.tables import StyleTables
from models.styles.tagger import Tagger
from models.topics.tables import TopicTables
from models.vocabulary import Vocabulary

STARTING_WEIGHTS = Path(__file__).parent / "weights"  # for a model that has none of its own

Weights = dict[str, dict[str, list[float]]]  # by source, and then by name


class Model:
    """A model's folder, opened. It never changes, so any number of documents may share it."""

    def __init__(self, path: Path | None = None) -> None:
        self.folder = ModelFolder(path or SHIPPED_MODEL)
        self.vocabulary = Vocabulary(self.folder)
        self.ngrams = NgramTables(self.folder)
        self.language = language_of(self.folder)
        self.care_words = CareWords(self.language, self.vocabulary)

    def lacking(self, option: str) -> ForewordError:
        """The error for a method that needs tables which this model was trained without."""
        return ForewordError(f"{self.folder.path}: this model was trained without {option}")

    @cached_property
    def weights(self) -> Weights:
        """The mixing weights that were fitted for this model, or else those of its kind."""
        if self.folder.has("weights.json"):
            return dict(self.folder.facts("weights"))
        is_list = self.ngrams.rests_on_list and not self.folder.has("lstm.ids.npy")
        file = STARTING_WEIGHTS / ("word-list.json" if is_list else "corpus.json")
        return dict(json.loads(file.read_bytes()))

    @cached_property
    def kneser_ney(self) -> KneserNey:
        return KneserNey(self.ngrams)

    @cached_property
    def topics(self) -> TopicTables | None:
        """The topic tables, if the model was trained with them."""
        if not self.folder.has("topics.names.txt"):
            return None
        return TopicTables(self.folder, self.ngrams.unigrams.counts)

    @cached_property
    def styles(self) -> StyleTables | None:
        return StyleTables(self.folder, self.vocabulary) if self.folder.has("styles.json") else None

    @cached_property
    def tagger(self) -> Tagger:
        return Tagger(self._required_styles())

    @cached_property
    def style_identifier(self) -> StyleIdentifier:
        return StyleIdentifier(self._required_styles())

    @cached_property
    def lstm(self) -> Lstm | None:
        """The LSTM, if the model has one."""
        if not self.folder.has("lstm.ids.npy"):
            return None
        return Lstm(Layers(self.folder), self.vocabulary, self.ngrams.unigrams.counts)

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon(self.vocabulary, self.ngrams, self.language, self.care_words)

    @cached_property
    def corrector(self) -> Corrector:
        return Corrector(self.vocabulary, self.lexicon, self.language)

    @cached_property
    def judge(self) -> WordJudge:
        return WordJudge(self.vocabulary, self.lexicon, self.corrector, self.language)

    @cached_property
    def confusables(self) -> Confusables:
        return Confusables(self.language)

    def _required_styles(self) -> StyleTables:
        if self.styles is None:
            raise self.lacking("--tagged")
        return self.styles
