"""Talk mode with a long history: keys to say a sentence again, and what a key costs."""

import random
import tempfile
from collections import Counter
from pathlib import Path

import click

from benchmarks.speed import (
    FIRST_SUGGESTION,
    FOREWORD,
    Launch,
    compile_bytecode,
    report,
    time_editors,
)
from core.learning.store import WordStore
from core.talk.bank import MOST_PHRASES, read_bank
from core.talk.finder import Finder
from core.talk.places import SENTENCES
from models.language import Language
from models.text.corpus import read_texts
from models.text.tokens import WORD, fold

MESSAGES = 5000  # in the history, when keys are counted
MOST_MESSAGES = 10_000  # and when they are timed
MOST_LETTERS = 6


def keys_to_say(finder: Finder, text: str) -> int:
    """By its start, its initials or a word: the letters, a pick and Enter."""
    words = WORD.findall(fold(text))
    ways = [fold(text), "".join(word[0] for word in words), *words]
    for letters in range(MOST_LETTERS + 1):
        found = (each for way in ways for each in finder.find(way[:letters], SENTENCES, bool))
        if any(each.text == text for each in found):
            return letters + 2
    return len(text) + 1


@click.command(help=__doc__)
@click.argument("messages", type=Path)
@click.option("--more", type=Path, help="Sentences that fill the history and the bank, for timing.")
@click.option("--rounds", default=3)
@click.option("--twice", "repeated", default=500, help="Sentences that are in the history twice.")
def main(messages: Path, more: Path | None, rounds: int, repeated: int) -> None:
    lines = (line for text in read_texts(messages) for line in text.splitlines())
    different = {" ".join(WORD.findall(fold(line))): line.strip() for line in lines}
    draw = random.Random(1)
    history = draw.sample(sorted(different.values()), min(MESSAGES - repeated, len(different)))
    twice = history[:repeated]
    history = draw.sample(history + twice, len(history) + len(twice))
    finder = Finder(history, read_bank(Language()))
    keys = Counter(min(keys_to_say(finder, text), len(text) + 1) for text in twice)
    print(f"Of {len(history):,} messages, keys for those said twice: {sorted(keys.items())}")
    compile_bytecode()
    with tempfile.TemporaryDirectory() as folder:
        if more:
            others = sorted({line for text in read_texts(more) for line in text.splitlines()})
            others = draw.sample(others, MOST_MESSAGES + MOST_PHRASES)
            Path(folder, "phrases.txt").write_text("\n".join(others[:MOST_PHRASES]), "utf-8")
            history = (history + others[MOST_PHRASES:])[:MOST_MESSAGES]
        with WordStore(Path(folder, "words.sqlite"), writable=True).database.writing() as store:
            store.executemany("INSERT INTO messages (text, said) VALUES (?, 0)", zip(history))
        editors = {name: Launch([*FOREWORD, name], FIRST_SUGGESTION) for name in ("edit", "talk")}
        timed = time_editors(editors, Path(folder), rounds)
    report("key to paint, ms, to the editor", timed["talk"].paint_ms, timed["edit"].paint_ms, 1.3)
    report("CPU a key, ms, to the editor", timed["talk"].cpu_ms, timed["edit"].cpu_ms, 1.3)


if __name__ == "__main__":
    main()
