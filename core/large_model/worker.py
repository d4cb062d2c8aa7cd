"""The editor's neural process: answers questions from its parent's pipe, and ends with it."""

import pickle
import sys
from contextlib import suppress
from pathlib import Path

from core.large_model.clients import open_large_network
from core.user.processes import reply
from core.user.system import give_way
from models.errors import ForewordError, describe
from models.large_model.questions import WordsOf
from models.model import Model


def main() -> None:
    """Load the model, tell the parent any problem or None, and then answer its questions."""
    give_way()
    try:
        model = Model(Path(sys.argv[1]))
        network = open_large_network()
        network.spellings_of(WordsOf.at(model.folder))
    except (ForewordError, OSError) as error:
        reply(describe(error))
        return
    network.keep_ready(model.language.preamble)
    reply(None)
    with suppress(EOFError):
        while True:
            reply(network.answer(pickle.load(sys.stdin.buffer)))


if __name__ == "__main__":
    main()
