"""A trained model, whose parts are opened only when a method asks for them."""

from functools import cached_property
from pathlib import Path

from models.errors import ForewordError
from models.folder import SHIPPED_MODEL, ModelFolder
from models.language import ENGLISH, Language
from models.lstm.network import Network
from models.ngrams.kneser_ney import KneserNey
from models.ngrams.tables import NgramTables
from models.spelling.corrector import Corrector
from models.spelling.lexicon import Lexicon
from models.styles.tables import StyleTables
from models.topics.tables import TopicTables
from models.vocabulary import Vocabulary


class Model:
    def __init__(self, path: Path | None = None) -> None:
        self.folder = ModelFolder(path or SHIPPED_MODEL)
        self.vocabulary = Vocabulary(self.folder)
        self.ngrams = NgramTables(self.folder)
        facts = self.folder.facts("language") if self.folder.has("language.json") else {}
        self.language = Language(facts.get("code", ENGLISH), facts)

    def lacking(self, option: str) -> ForewordError:
        return ForewordError(f"{self.folder.path}: this model was trained without {option}")

    @cached_property
    def kneser_ney(self) -> KneserNey:
        return KneserNey(self.ngrams)

    @cached_property
    def topics(self) -> TopicTables | None:
        if not self.folder.has("topics.names.txt"):
            return None
        return TopicTables(self.folder, self.ngrams.unigrams.counts)

    @cached_property
    def styles(self) -> StyleTables | None:
        return StyleTables(self.folder, self.vocabulary) if self.folder.has("styles.json") else None

    @cached_property
    def lstm(self) -> Network | None:
        if not self.folder.has("lstm.ids.npy"):
            return None
        return Network(self.folder, self.vocabulary, self.ngrams.unigrams.counts)

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon(self.vocabulary, self.ngrams, self.language)

    @cached_property
    def corrector(self) -> Corrector:
        return Corrector(self.vocabulary, self.lexicon, self.language)
