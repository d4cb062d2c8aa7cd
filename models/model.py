"""A trained model, whose parts are opened only when a method asks for them."""

from pathlib import Path

from models.folder import SHIPPED_MODEL, ModelFolder
from models.ngrams.tables import NgramTables
from models.vocabulary import Vocabulary


class Model:
    def __init__(self, path: Path | None = None) -> None:
        self.folder = ModelFolder(path or SHIPPED_MODEL)
        self.vocabulary = Vocabulary(self.folder)
        self.ngrams = NgramTables(self.folder)
