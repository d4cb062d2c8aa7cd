"""Fits the error model, and writes it beside the model's language.

Each attempt is a choice between "what was typed is right so far" and each guess at a correction.
Softmax regression on misspellings and on correct typing together sets the odds between them.
The odds above which the check marks a word are not fitted. They were set on held-out prose, and
stay in the file as they are.
"""

import json
import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np

from benchmarks.held_out import first_words, split, tuning_texts
from benchmarks.spelling.cases import Case, halves, read_cases
from core.checking.checker import KINDS, Checker, weights_name
from core.editing.place import Place, same_start
from core.secrets.redaction import Redactor
from core.session import Session
from core.workspace import Workspace
from models.folder import Array
from models.model import Model
from models.spelling.corrector import Guess, signs
from models.spelling.slips import CONTEXT
from models.text.tokens import WORD, fold

MOST_PAIRS = 3500  # of one list
# What an attempt of each kind counts for. Sentences by poor spellers are what matters, and are few.
# With less on correct typing, corrections cost a correct typist over 0.1 points of savings.
IN_CONTEXT = 8.0
HALF_TYPED = 0.4
CORRECT = 35.0
CORRECT_WORDS = 500  # from each held-out source
PROSE = ("oanc_biomed", "blog_balter", "blog_brown", "wikinews")
PROSE_WORDS = 3000
LEAST_USES = 8  # of a trait, for it to get a weight
TERM_USES = 6  # in the corpus, for a word that the dictionary lacks to count as a term or a name
MISSPELT_NAMES = 0.15  # of misspellings have a capital
STEPS = 250
STEP_SIZE = 0.3
RIDGE = 2.0


class Decision(NamedTuple):
    """The guesses at one attempt. The first is that the letters are right so far."""

    guesses: list[Guess]
    is_meant: list[bool]
    weight: float


class Example(NamedTuple):
    """A word that the dictionary lacks."""

    word: str
    has_capital: bool
    label: int  # 1 for a misspelling, and 0 for a name or a term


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


def fit_misspelt(model: Model, wrong: Iterable[str], draw: random.Random) -> dict[str, float]:
    """Fit the weights that tell misspellings from the corpus's names and terms."""
    vocabulary = model.vocabulary
    unigrams = model.ngrams.unigrams
    frequent = np.flatnonzero(unigrams.counts >= TERM_USES).tolist()
    known = (vocabulary.words[index] for index in frequent)
    misspelt = sorted({word for word in wrong if not model.lexicon.is_real(word)})
    terms = [word for word in known if not model.lexicon.is_real(word)]
    examples = [Example(word, draw.random() < MISSPELT_NAMES, label=1) for word in misspelt]
    for word in draw.sample(terms, min(len(terms), len(misspelt))):
        examples.append(Example(word, not vocabulary.usual_form(word).islower(), label=0))
    rows = []
    labels = []
    for example in examples:
        if best := model.corrector.likeliest(example.word):
            rows.append(signs(example.word, best, example.has_capital))
            labels.append(example.label)
    return _logistic(rows, labels)


def fit_in_place(model: Model, cases: list[Case], texts: list[str]) -> dict[str, dict[str, float]]:
    """Fit the check's weights, which tell poor spellers' attempts from correct text's words."""
    checker = Checker(model, Redactor(model))
    labelled = [(word, 0) for text in texts for word in checker.words(text, 0, len(text))]
    for case in cases:
        start = len(case.before)
        words = checker.words(case.before + case.typed + case.after, start, start + 1)
        labelled += [(word, 1) for word in words]
    found = [(each, label) for word, label in labelled if (each := checker.features(word))]
    return {
        weights_name(kind): _logistic(
            [each.values for each, _ in found if each.kind == kind],
            [label for each, label in found if each.kind == kind],
        )
        for kind in KINDS
    }


def write_slips(slips: dict[str, dict[str, float]], folder: Path) -> None:
    """Write slips.json, with its weights rounded."""
    rounded = {
        part: {name: round(weight, 3) for name, weight in weights.items()}
        for part, weights in slips.items()
    }
    text = json.dumps(rounded, indent=0, ensure_ascii=False) + "\n"
    (folder / "slips.json").write_text(text, encoding="utf-8")


def _logistic(rows: list[dict[str, float]], labels: list[int]) -> dict[str, float]:
    features = np.array([[*row.values()] for row in rows])
    weights = np.zeros(features.shape[1])
    for _ in range(20):  # Newton's method
        chances = 1 / (1 + np.exp(-features @ weights))
        curvature = features.T * (chances * (1 - chances)) @ features + np.eye(len(weights))
        weights += np.linalg.solve(
            curvature, features.T @ (np.array(labels) - chances) - weights / 10
        )
    return dict(zip(rows[0], weights.tolist(), strict=True))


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
    in_context: list[Case] = []
    wrong: list[str] = []
    for file in files:
        cases = read_cases(file)
        if file.suffix == ".jsonl":
            cases = halves(cases)[0]
            in_context += cases
            weight = IN_CONTEXT
        else:
            cases = draw.sample(cases, min(len(cases), MOST_PAIRS))
            weight = 1
        wrong += [fold(case.typed) for case in cases]
        for case in cases:
            made += choices(session, case, misspelt_lengths(case, weight, draw))
    # Changed in place: each fit uses the one before it, and what is not fitted is kept.
    slips = model.language.slips
    slips["typed"] = fit_likelihoods(made)
    slips["misspelt"] = fit_misspelt(model, wrong, draw)
    prose = [text for source in PROSE for text in first_words(pools[source], PROSE_WORDS)]
    slips.update(fit_in_place(model, in_context, prose))
    write_slips(slips, model.language.folder)
    print(f"{len(made):,} attempts, {len(slips['typed'])} weights")


if __name__ == "__main__":
    main()
