"""Onboard's predictor, with a scratch model of the document as Onboard keeps one.

apt-get install onboard onboard-data; run with the system's Python. An argument is another of its
models, such as /usr/share/onboard/models/es_ES.lm, or a .txt file to count one from.
"""

import sys
from pathlib import Path

import Onboard.pypredict as onboard

from benchmarks.peers.lines import Suggest, serve

CONTEXT = 256  # characters
OPTIONS = onboard.LanguageModel.CASE_INSENSITIVE | onboard.LanguageModel.ACCENT_INSENSITIVE_SMART


def main(source: str = "/usr/share/onboard/models/en_US.lm") -> None:
    """Serve suggestions from one of Onboard's models, or from a count of a text file."""
    system = onboard.DynamicModel()
    if source.endswith(".txt"):
        for line in Path(source).read_text(encoding="utf-8").splitlines():
            system.learn_tokens(["<s>", *onboard.tokenize_text(line)[0]])
    else:
        system.load(source)

    def start_document() -> Suggest:
        scratch = onboard.DynamicModel()
        learnt = ""

        def suggest(text: str, count: int) -> list[str]:
            nonlocal learnt
            finished = text[: max(map(text.rfind, " \n")) + 1]
            if finished != learnt:
                learnt = finished
                scratch.clear()
                scratch.learn_tokens(onboard.tokenize_text(finished)[0])
            context = onboard.tokenize_context(("<bot:txt> " + text)[-CONTEXT:])[0]
            found = onboard.overlay([system, scratch]).predict(context, 8 * count, OPTIONS)
            words = {word.lower(): word for word in reversed(found) if word[0] != "<"}
            listed = [words[key] for key in dict.fromkeys(map(str.lower, found)) if key in words]
            return listed[:count]

        return suggest

    serve(start_document)


if __name__ == "__main__":
    main(*sys.argv[1:])
