"""Derives the English dictionary, and its British and American pairs, from SCOWL's word lists."""

import re
from collections.abc import Iterator
from pathlib import Path

import click

from models.model import Model
from models.text.tokens import WORD, fold

DIALECTS = ("english", "american", "british", "british_z", "variant_1", "british_variant_1")
# SCOWL's largest size to take of each kind. Past these, entries are as often a child's misspelling.
SIZES = {"words": 70, "upper": 60, "proper-names": 50, "contractions": 60, "abbreviations": 40}
# A long word is seldom a misspelling by chance, so the corpus's own are taken from a larger size.
LONG = 8
LONG_SIZE = 80
# From British to American.
RESPELLINGS = [
    ("our", "or"),
    ("([bgt])re", r"\1er"),
    ("([bgt])red$", r"\1ered"),
    ("tring", "tering"),
    ("is(?=[aei])", "iz"),
    ("ys(?=[ei])", "yz"),
    ("ll", "l"),
    ("l(?=ment|ful|s?$)", "ll"),
    ("[ao]e(?=..)", "e"),
    ("ence", "ense"),
    ("ogue", "og"),
    ("oul", "ol"),
    ("^grey", "gray"),
    ("^scep", "skep"),
    ("llery", "lry"),
    ("inium", "inum"),
    ("^pyj", "paj"),
    ("ough", "ow"),
]


def entries(scowl: Path, dialect: str, kind: str, size: int) -> set[str]:
    """The folded words of SCOWL's lists of one dialect and kind, up to a size."""
    files = (f for f in scowl.glob(f"{dialect}-{kind}.*") if int(f.suffix[1:]) <= size)
    words = (fold(word) for file in files for word in file.read_text(encoding="utf-8").split())
    return {word for word in words if WORD.fullmatch(word)}


def pairs(british: set[str], american: set[str]) -> Iterator[tuple[str, str]]:
    """Pair each word that is only British with one that is only American: not `tyre`, `tire`."""
    for word in sorted(british - american):
        forms = {word}
        for _ in range(2):
            forms |= {re.sub(*rule, form) for form in forms for rule in RESPELLINGS}
        if found := forms & american - british:
            yield word, min(found)


@click.command(help=__doc__)
@click.argument("scowl", type=Path, default="/usr/share/dict/scowl")
def main(scowl: Path) -> None:
    model = Model()
    language = model.language
    words = {
        w for d in DIALECTS for kind, size in SIZES.items() for w in entries(scowl, d, kind, size)
    }
    rare = entries(scowl, "english", "words", LONG_SIZE).intersection(model.vocabulary.words)
    words |= {word for word in rare if len(word) >= LONG}
    plain = sorted(w for w in words if w == language.owner(w) or language.owner(w) not in words)
    (language.folder / "dictionary.txt").write_bytes("".join(f"{w}\n" for w in plain).encode())
    british = entries(scowl, "british", "words", SIZES["words"])
    american = entries(scowl, "american", "words", SIZES["words"])
    found = pairs(british, american)
    (language.folder / "dialects.txt").write_bytes("".join(f"{b} {a}\n" for b, a in found).encode())


if __name__ == "__main__":
    main()
