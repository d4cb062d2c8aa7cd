"""The word or sentence that a key has just finished, for speaking back. Never a secret."""

import regex

from core.editing.place import Place
from core.reading.blocks import BlockReader
from core.reading.context import BLOCK, WINDOW, Passage
from core.reading.surroundings import Surroundings
from core.secrets.redaction import Redactor
from core.speech.unspoken import REACH, sentence_at
from models.language import Language
from models.model import Model
from models.text.tokens import MASK


class Echo:
    """Finds what to speak back in one language."""

    def __init__(self, model: Model, redactor: Redactor) -> None:
        self._reader, self._language = BlockReader(model, redactor), model.language

    def finished(self, place: Place, unit: str) -> tuple[int, str] | None:
        """The start and the text of what was just finished, of the "words" or the "sentences"."""
        return _finished(place, unit, self._reader, self._language)


def _finished(
    place: Place, unit: str, reader: BlockReader, language: Language
) -> tuple[int, str] | None:
    """Only a space or a sentence's mark finishes anything: `p@ssw0rd` must not be read in parts."""
    text, cursor, space_owed, _ = place
    written = text[max(cursor - REACH, 0) : cursor].rstrip()
    if not (chunks := written.split()):
        return None
    end, last = max(cursor - REACH, 0) + len(written), chunks[-1]
    has_ended = language.tokenizer.ends_sentence(last, "") or "\n" in text[end:cursor]
    is_finished = has_ended or (unit == "words" and (space_owed or end < cursor))
    if not is_finished or cursor - end > len("\r\n"):
        return None
    start = end - len(last)
    if unit == "sentences":
        start = sentence_at(text[:end], end, language.tokenizer)[0]
    offset = max(end - WINDOW, 0) // BLOCK * BLOCK
    document = Surroundings(Passage(text[offset:end] + "\n", offset=offset), reader, language)
    said = " ".join(w for w in document.last_text(end - start + 1).split() if MASK not in w)
    return (start, said) if regex.search(r"[\p{L}\p{N}]", said) else None
