"""What the large model is asked from another process. These need none of its libraries."""

from pathlib import Path
from typing import NamedTuple, Self

from models.folder import ModelFolder
from models.network import Prior


class Text(NamedTuple):
    """What the model is to read."""

    own: str  # the user's, with its secrets hidden
    preamble: str = ""  # read before that


class WordsOf(NamedTuple):
    """Which vocabulary a prior is over."""

    model: Path
    checksum: int  # since a language's model may be replaced while the process runs

    @classmethod
    def at(cls, folder: ModelFolder) -> Self:
        """Those of the model in a folder."""
        return cls(folder.path, folder.checksums["words.txt"])


class WordQuestion(NamedTuple):
    """Asks for the next word's probabilities. With no prefix in its prior, it costs one pass."""

    text: Text  # before the word
    prior: Prior
    words: WordsOf


class Branches(NamedTuple):
    """Has the model read several ways in which a text may go on, all in one pass."""

    trunk: Text
    branches: list[Text]  # each is whole


class NextWindow(NamedTuple):
    """Has the model read a little more of the window that a growing text will need next."""

    text: Text
    later: Text  # as it would be if the window had moved already
    characters_left: int  # until it does


class Comparison(NamedTuple):
    """Asks how many nats likelier a rival text is than what is written. It costs one pass."""

    lead: str  # with any space before the two
    written: str
    rival: str


Question = WordQuestion | Branches | NextWindow | Comparison
