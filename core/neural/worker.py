"""The editor's neural process: answers questions from its parent's pipe, and ends with it."""

import os
import pickle
import sys
from contextlib import suppress
from pathlib import Path

from core.neural.advisors import answer, open_word_model
from models.errors import ForewordError, describe
from models.model import Model

NICENESS = 10  # keys come first on a busy machine


def reply(message: object) -> None:
    pickle.dump(message, sys.stdout.buffer)
    sys.stdout.buffer.flush()


def main() -> None:
    os.nice(NICENESS)
    try:
        words = open_word_model(Model(Path(sys.argv[1])))
    except (ForewordError, OSError) as error:
        reply(describe(error))
        return
    reply(None)
    with suppress(EOFError):
        while True:
            reply(answer(words, pickle.load(sys.stdin.buffer)))


if __name__ == "__main__":
    main()
