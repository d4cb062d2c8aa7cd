"""The word or sentence that a key has just finished, for speaking back. Never a secret."""

import regex

from core.editing.place import Place
from core.reading.blocks import BlockReader
from core.reading.context import BLOCK, WINDOW, Passage
from core.reading.surroundings import Surroundings
from core.secrets.redaction import Redactor
from models.model import Model
from models.text.sentences import REACH, sentence_at
from models.text.tokens import MASK


class Echo:
    """Finds what to speak back in one language."""

    def __init__(self, model: Model, redactor: Redactor) -> None:
        self._reader = BlockReader(model, redactor)
        self._language = model.language

    def finished(self, place: Place, unit: str) -> tuple[int, str] | None:
        """The start and the text of what was just finished, of the "words" or the "sentences".

        Only a space or a sentence's mark finishes anything: `p@ssw0rd` must not be read in parts.
        """
        text, cursor = place.text, place.cursor
        tokenizer = self._language.tokenizer
        first = max(cursor - REACH, 0)
        written = text[first:cursor].rstrip()
        if not written:
            return None
        end = first + len(written)
        last = written.split()[-1]
        has_ended = tokenizer.ends_sentence(last, "") or "\n" in text[end:cursor]
        is_finished = has_ended or (unit == "words" and (place.space_owed or end < cursor))
        if not is_finished or cursor - end > len("\r\n"):
            return None
        start = end - len(last)
        if unit == "sentences":
            start, _ = sentence_at(text[:end], end, tokenizer)
        said = self.without_secrets(text, start, end)
        return (start, said) if regex.search(r"[\p{L}\p{N}]", said) else None

    def without_secrets(self, text: str, start: int, end: int) -> str:
        """A span of a text, less each run of characters that holds a secret."""
        offset = max(end - WINDOW, 0) // BLOCK * BLOCK
        passage = Passage(text[offset:end] + "\n", offset=offset)
        masked = Surroundings(passage, self._reader, self._language).last_text(end - start + 1)
        return " ".join(chunk for chunk in masked.split() if MASK not in chunk)
