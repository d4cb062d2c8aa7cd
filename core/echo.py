"""The word or sentence that a key has just finished, for speaking back. Never a secret."""

import regex

from core.reading.blocks import BlockReader
from core.reading.context import BLOCK, WINDOW, Passage
from core.reading.document import Document
from core.writing.place import Place
from core.writing.sentences import REACH, sentence_at
from models.language import Language
from models.text.tokens import MASK


def finished(
    place: Place, unit: str, reader: BlockReader, language: Language
) -> tuple[int, str] | None:
    """Where it starts, and what to say. Only a space or a sentence's mark finishes anything,
    since `p@ssw0rd` must not be read out in parts."""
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
    document = Document(Passage(text[offset:end] + "\n", offset=offset), reader, language)
    said = " ".join(w for w in document.last_text(end - start + 1).split() if MASK not in w)
    return (start, said) if regex.search(r"[\p{L}\p{N}]", said) else None
