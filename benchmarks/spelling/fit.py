"""Fits the error model, and writes it beside the model's language.

Each attempt is a choice between "what was typed is right so far" and each guess at a correction.
Softmax regression on misspellings and on correct typing together sets the odds between them.
"""

import json
import random
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np

from benchmarks.held_out import split, tuning_texts
from benchmarks.spelling.cases import Case, halves, read_cases
from core.editing.place import Place, same_start
from core.session import Session
from core.workspace import Workspace
from models.folder import Array
from models.model import Model
from models.spelling.corrector import Guess
from models.spelling.slips import CONTEXT
from models.text.tokens import WORD, fold

MOST_PAIRS = 3500  # of one list
# What an attempt of each kind counts for. Sentences by poor spellers are what matters, and are few.
# With less on correct typing, corrections cost a correct typist over 0.1 points of savings.
IN_CONTEXT = 8.0
HALF_TYPED = 0.4
CORRECT = 35.0
CORRECT_WORDS = 500  # from each held-out source
LEAST_USES = 8  # of a trait, for it to get a weight
STEPS = 250
STEP_SIZE = 0.3
RIDGE = 2.0


class Decision(NamedTuple):
    """The guesses at one attempt. The first is that the letters are right so far."""

    guesses: list[Guess]
    is_meant: list[bool]
    weight: float


def choices(session: Session, case: Case, lengths: dict[int, float]) -> Iterator[Decision]:
    """The choices for a case after so many letters. `lengths` gives each its weight."""
    model = session.model
    meant = fold(case.meant)
    rough = model.lexicon.rates
    scores: Callable[[Array | slice], Array] = rough.__getitem__
    if case.before:
        prediction = session.suggest(Place(case.before, len(case.before)), 0).prediction
        mixture = prediction.ranker.mixture
        rough = prediction.situation.base
        scores = mixture.at
    for length, weight in lengths.items():
        typed = fold(case.typed)[:length]
        span = model.vocabulary.span(typed)
        exact = Guess(typed, float(scores(span).sum()) + 1e-9, [])
        guesses = [exact, *model.corrector.guesses(typed, rough, scores, {}, True)]
        is_meant = [meant.startswith(typed), *(each.word == meant for each in guesses[1:])]
        if any(is_meant) and model.lexicon.rate(meant.split()[0]):
            yield Decision(guesses, is_meant, weight)


def misspelt_lengths(case: Case, weight: float, draw: random.Random) -> dict[int, float]:
    """The lengths to fit on, with weights: the whole attempt, and a part with a mistake in it."""
    wrong = range(max(same_start(fold(case.typed), fold(case.meant)) + 1, 3), len(case.typed))
    lengths = {len(case.typed): weight}
    if wrong:
        lengths[draw.choice(wrong)] = weight * HALF_TYPED
    return lengths


def correct_typing(
    session: Session, pools: dict[str, list[str]], draw: random.Random
) -> Iterator[Decision]:
    """The choices for held-out words, whole and half typed, which need no correction."""
    for texts in tuning_texts(pools, CORRECT_WORDS).values():
        for word in (word for text in texts for word in WORD.finditer(text) if word[0][1:]):
            case = Case(word[0], word[0], word.string[: word.start()])
            lengths = {draw.randint(2, len(word[0])), len(word[0])}
            yield from choices(session, case, dict.fromkeys(lengths, CORRECT))


def fit_likelihoods(made: list[Decision]) -> dict[str, float]:
    """Fit the weight of each trait of a slip, and of the context."""
    guesses = [guess for choice in made for guess in choice.guesses]
    uses = Counter(trait for guess in guesses for trait in guess.traits)
    names = {name: n for n, name in enumerate(sorted(t for t in uses if uses[t] >= LEAST_USES))}
    entries = [(r, names[t]) for r, guess in enumerate(guesses) for t in guess.traits if t in names]
    rows, columns = np.array(entries).T.copy()
    sizes = [len(choice.guesses) for choice in made]
    starts = np.cumsum([0, *sizes[:-1]])
    owners = np.repeat(np.arange(len(made)), sizes)
    is_meant = np.concatenate([choice.is_meant for choice in made])
    counts = np.array([choice.weight for choice in made])[owners]
    logs = np.log([guess.probability for guess in guesses])
    # Centred and scaled, so that its weight is found as quickly as the others'.
    context = (logs + 10) / 10
    context[starts] = 0

    def gradient(weights: Array) -> Array:
        sums = np.bincount(rows, weights[columns], len(guesses)) + weights[-1] * context
        odds = np.exp(logs + sums)
        meant_odds = np.where(is_meant, odds, 0)
        wanted = meant_odds / np.add.reduceat(meant_odds, starts)[owners]
        pull = (wanted - odds / np.add.reduceat(odds, starts)[owners]) * counts
        return np.append(np.bincount(columns, pull[rows], len(names)), pull @ context)

    *weights, of_context = _ascend(gradient, len(names) + 1, RIDGE).tolist()
    # The centre goes to a trait of which every guess has one.
    fitted = {
        name: weight + of_context if name.endswith("letters") else weight
        for name, weight in zip(names, weights, strict=True)
    }
    return fitted | {CONTEXT: of_context / 10}


def write_slips(slips: dict[str, dict[str, float]], folder: Path) -> None:
    """Write slips.json, with its weights rounded."""
    rounded = {
        part: {name: round(weight, 3) for name, weight in weights.items()}
        for part, weights in slips.items()
    }
    text = json.dumps(rounded, indent=0, ensure_ascii=False) + "\n"
    (folder / "slips.json").write_text(text, encoding="utf-8")


def _ascend(gradient: Callable[[Array], Array], size: int, ridge: float) -> Array:
    """Find the weights at which a gradient vanishes, by Adam."""
    weights, mean, spread = np.zeros((3, size))
    for step in range(STEPS):
        slope = gradient(weights) - ridge * weights
        mean = 0.9 * mean + 0.1 * slope
        spread = 0.95 * spread + 0.05 * slope**2
        weights += STEP_SIZE * (1 - step / STEPS) * mean / (np.sqrt(spread) + 1e-8)
    return weights


@click.command(help=__doc__)
@click.argument("files", nargs=-1, required=True, type=Path)
@click.option("--corpus", required=True, type=Path, help="Its held-out part is the correct typing.")
@click.option("--model", "folder", required=True, type=Path, help="Trained on the rest of it.")
def main(files: tuple[Path, ...], corpus: Path, folder: Path) -> None:
    model = Model(folder)
    draw = random.Random(1)
    session = Session(Workspace(model))
    pools = split(corpus)[1]
    made = list(correct_typing(session, pools, draw))
    for file in files:
        cases = read_cases(file)
        if file.suffix == ".jsonl":
            cases = halves(cases)[0]
            weight = IN_CONTEXT
        else:
            cases = draw.sample(cases, min(len(cases), MOST_PAIRS))
            weight = 1
        for case in cases:
            made += choices(session, case, misspelt_lengths(case, weight, draw))
    slips = model.language.slips | {"typed": fit_likelihoods(made)}
    write_slips(slips, model.language.folder)
    print(f"{len(made):,} attempts, {len(slips['typed'])} weights")


if __name__ == "__main__":
    main()
