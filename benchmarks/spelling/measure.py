"""How well misspellings are found and mended, in the list and by the check, with Aspell beside it.

Of a file of misspellings in their sentences, only the half that was not fitted is used.
"""

import subprocess
from pathlib import Path
from statistics import fmean

import click

from benchmarks.spelling.cases import Case, halves, read_cases
from core.editing.place import Place
from core.offer import Offer
from core.proofreader import Proofreader
from core.session import Session
from core.workspace import Workspace
from models.model import Model
from models.text.corpus import read_texts
from models.text.tokens import WORD, fold


def words_of(offer: Offer) -> list[str]:
    """The folded words of an offer."""
    return [fold(each.text) for each in offer.suggestions]


def report_list(session: Session, name: str, cases: list[Case]) -> None:
    """Print how often the word that was meant is listed, and is first, as it is typed."""
    texts = (case.before + case.typed for case in cases)
    lists = [words_of(session.suggest(Place(text, len(text)))) for text in texts]
    listed, first = (
        fmean(fold(case.meant) in each[:n] for case, each in zip(cases, lists, strict=True))
        for n in (5, 1)
    )
    print(f"{name}, {len(cases)} attempts: {listed:.1%} listed, {first:.1%} first")


def our_check(session: Session, case: Case) -> list[str] | None:
    """Foreword's replacements for a case, or None if it is not marked."""
    text = case.before + case.typed + case.after
    start = len(case.before)
    for doubt in Proofreader(session).doubts(text, start, start + 1):
        return [fold(each.text) for each in doubt.replacements]
    return None


def aspell(words: list[str], language: str) -> list[list[str] | None]:
    """Aspell's first five replacements for each word, or None where it is not marked."""
    command = ["aspell", "-a", "-l", language, "--sug-mode=bad-spellers"]
    asks = "".join(f"^{word}\n" for word in words)
    answers = subprocess.check_output(command, input=asks, text=True).split("\n", 1)[1]
    return [
        fold(answer.partition(": ")[2]).split(", ")[:5] if answer.startswith(("&", "#")) else None
        for answer in answers.replace("\n\n\n", "\n\n*\n\n").split("\n\n")[: len(words)]
    ]


def report_check(
    name: str, cases: list[Case], found: list[list[str] | None], real: set[str]
) -> None:
    """Print how many misspellings a check marks, and how often it offers what was meant."""
    pairs = list(zip(cases, found, strict=True))
    non_words, words = (
        fmean(each is not None for case, each in pairs if (fold(case.typed) in real) == is_real)
        for is_real in (False, True)
    )
    offered = fmean(fold(case.meant) in each for case, each in pairs if each is not None)
    print(
        f"{name} marks {non_words:.1%} of non-words and {words:.1%} of words; offers {offered:.1%}"
    )


@click.command(help=__doc__)
@click.argument("files", nargs=-1, required=True, type=Path)
@click.option("--correct", multiple=True, type=Path, help="Prose to count false marks in.")
@click.option("--words", default=Path("/usr/share/dict/british-english"), type=Path)
def main(files: tuple[Path, ...], correct: tuple[Path, ...], words: Path) -> None:
    session = Session(Workspace(Model()))
    real = set(words.read_text(encoding="utf-8").split())
    for file in files:
        cases = halves(read_cases(file))[1] if file.suffix == ".jsonl" else read_cases(file)
        report_list(session, file.stem, cases)
        if file.suffix == ".jsonl":
            report_check("The check", cases, [our_check(session, case) for case in cases], real)
            report_check("Aspell", cases, aspell([case.typed for case in cases], "en_GB"), real)
    for file in correct:
        texts = read_texts(file)
        written = [word for text in texts for word in WORD.findall(text)]
        ours = sum(len(list(Proofreader(session).doubts(text, 0, len(text)))) for text in texts)
        theirs = len([each for each in aspell(written, "en_US") if each is not None])
        thousands = len(written) / 1000
        rates = f"{ours / thousands:.1f}; Aspell {theirs / thousands:.1f}"
        print(f"{file.stem}, marks in 1,000 words: {rates}")


if __name__ == "__main__":
    main()
