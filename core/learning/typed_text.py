"""Learning from an open document: only what the user typed there, and only once."""

import re
from collections.abc import Iterator

from core.learning.lesson import Lesson, learnable_tokens, secret_words, sentences_in
from core.secrets import redact
from core.sources.evidence import ORDERS
from models.spelling.lexicon import Lexicon
from models.text.tokens import UNKNOWN, WORD, fold, is_word

# Where each character came from: opened or pasted, typed, or typed and already learnt.
FOREIGN, TYPED, LEARNT = b"f", b"t", b"l"
MARGIN = 3000  # characters read around typed text, for its history and for secrets

_WENT_ON = re.compile(LEARNT + b"+(?=" + TYPED + b"+$)")


def lesson_from(text: str, origins: bytes, lexicon: Lexicon) -> Lesson:
    """The lesson in the words with a TYPED character and no FOREIGN one."""
    regions = [(start, redact(text[start:end])) for start, end in _regions(origins)]
    secrets = set[str]().union(*(secret_words(each, lexicon) for _, each in regions))
    lesson = Lesson()
    for start, redacted in regions:
        _add_region(lesson, redacted.text, origins[start : start + len(redacted.text)], secrets)
    return lesson


def _regions(origins: bytes) -> Iterator[tuple[int, int]]:
    first = origins.find(TYPED)
    while first >= 0:
        last = first
        while (further := origins.rfind(TYPED, last + 1, last + 2 * MARGIN)) >= 0:
            last = further
        yield max(first - MARGIN, 0), last + MARGIN
        first = origins.find(TYPED, last + 1)


def _add_region(lesson: Lesson, text: str, origins: bytes, secrets: set[str]) -> None:
    tokens = learnable_tokens(text + "\n\n", secrets)
    written = WORD.finditer(text)
    history: list[str] = []
    fresh: list[bool] = []
    for token in tokens:
        is_fresh = bool(fresh) and fresh[-1] and is_word(history[-1])  # a mark goes with its word
        if is_word(token):
            word = next((each for each in written if fold(each.group()) == fold(token)), None)
            marks = origins[slice(*word.span())] if word else FOREIGN
            is_fresh = TYPED in marks and FOREIGN not in marks
            if FOREIGN in marks:
                token = UNKNOWN
            elif begun := _WENT_ON.match(marks):  # it was saved half typed
                lesson.add(history[-ORDERS:], token[: begun.end()], -1)
                lesson.add([*history[-ORDERS:], token[: begun.end()]], tokens[0], -1)
        if is_fresh:
            lesson.add(history[-ORDERS:], token)
        history.append(token)
        fresh.append(is_fresh)
    # So that `foreword learn` does not count these sentences again.
    lesson.digests += [
        sentence.digest
        for sentence in sentences_in(tokens)
        if any(fresh[sentence.start : sentence.end])
        and history[sentence.start : sentence.end] == tokens[sentence.start : sentence.end]
    ]
