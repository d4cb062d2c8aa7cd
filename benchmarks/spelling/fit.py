"""Fits the error model, and writes it beside the model's language.

Each attempt is a choice between "what was typed is right so far" and each guess at a correction.
Softmax regression on misspellings and on correct typing together sets the odds between them.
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
from core.checking.checker import LEAST_ODDS, Checker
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
IN_CONTEXT, HALF_TYPED, CORRECT = 8.0, 0.4, 35.0
CORRECT_WORDS = 500  # from each held-out source
PROSE, PROSE_WORDS = ("oanc_biomed", "blog_balter", "blog_brown", "wikinews"), 3000
LEAST_USES = 8  # of a trait, for it to get a weight
TERM_USES = 6  # in the corpus, for a word that the dictionary lacks to count as a term or a name
MISSPELT_NAMES = 0.15  # of misspellings have a capital
STEPS, STEP_SIZE, RIDGE = 250, 0.3, 2.0


class Choice(NamedTuple):
    """The first guess is that the letters are right so far."""

    guesses: list[Guess]
    is_meant: list[bool]
    weight: float


def choices(session: Session, case: Case, lengths: dict[int, float]) -> Iterator[Choice]:
    """For a case as it stands after so many letters, each with its weight."""
    model, meant = session.model, fold(case.meant)
    rough = model.lexicon.rates
    scores: Callable[[Array | slice], Array] = rough.__getitem__
    if case.before:
        offer = session.suggest(Place(case.before, len(case.before)), 0)
        rough, scores = offer.prediction.situation.base, offer.prediction.ranker.mixture.at
    for length, weight in lengths.items():
        typed = fold(case.typed)[:length]
        span = model.vocabulary.span(typed)
        exact = Guess(typed, float(scores(span).sum()) + 1e-9, [])
        guesses = [exact, *model.corrector.guesses(typed, rough, scores, {}, True)]
        is_meant = [meant.startswith(typed), *(each.word == meant for each in guesses[1:])]
        if any(is_meant) and model.lexicon.rate(meant.split()[0]):
            yield Choice(guesses, is_meant, weight)


def misspelt_lengths(case: Case, weight: float, draw: random.Random) -> dict[int, float]:
    """The whole attempt, and a part of it that has its first mistake."""
    wrong = range(max(same_start(fold(case.typed), fold(case.meant)) + 1, 3), len(case.typed))
    return {len(case.typed): weight} | ({draw.choice(wrong): weight * HALF_TYPED} if wrong else {})


def correct_typing(
    session: Session, pools: dict[str, list[str]], draw: random.Random
) -> Iterator[Choice]:
    for texts in tuning_texts(pools, CORRECT_WORDS).values():
        for word in (word for text in texts for word in WORD.finditer(text) if word[0][1:]):
            case = Case(word[0], word[0], word.string[: word.start()])
            lengths = {draw.randint(2, len(word[0])), len(word[0])}
            yield from choices(session, case, dict.fromkeys(lengths, CORRECT))


def fit_likelihoods(made: list[Choice]) -> dict[str, float]:
    guesses = [guess for choice in made for guess in choice.guesses]
    uses = Counter(trait for guess in guesses for trait in guess.traits)
    names = {name: n for n, name in enumerate(sorted(t for t in uses if uses[t] >= LEAST_USES))}
    entries = [(r, names[t]) for r, guess in enumerate(guesses) for t in guess.traits if t in names]
    rows, columns = np.array(entries).T.copy()
    sizes = [len(choice.guesses) for choice in made]
    starts, owners = np.cumsum([0, *sizes[:-1]]), np.repeat(np.arange(len(made)), sizes)
    is_meant = np.concatenate([choice.is_meant for choice in made])
    counts = np.array([choice.weight for choice in made])[owners]
    logs = np.log([guess.probability for guess in guesses])
    # Centred and scaled, so that its weight is found as quickly as the others'.
    context = (logs + 10) / 10
    context[starts] = 0

    def gradient(weights: Array) -> Array:
        sums = np.bincount(rows, weights[columns], len(guesses)) + weights[-1] * context
        odds = np.exp(logs + sums)
        wanted = odds * is_meant / np.add.reduceat(odds * is_meant, starts)[owners]
        pull = (wanted - odds / np.add.reduceat(odds, starts)[owners]) * counts
        return np.append(np.bincount(columns, pull[rows], len(names)), pull @ context)

    *weights, of_context = _ascend(gradient, len(names) + 1, RIDGE).tolist()
    # The centre goes to a trait of which every guess has one.
    fitted = {
        n: w + of_context * n.endswith("letters") for n, w in zip(names, weights, strict=True)
    }
    return fitted | {CONTEXT: of_context / 10}


def fit_misspelt(model: Model, wrong: Iterable[str], draw: random.Random) -> dict[str, float]:
    """Logistic regression: misspellings, against the corpus's names and terms."""
    counts, vocabulary = model.ngrams.unigrams.counts, model.vocabulary
    known = (vocabulary.words[index] for index in np.flatnonzero(counts >= TERM_USES).tolist())
    misspelt = sorted({word for word in wrong if not model.lexicon.is_real(word)})
    terms = [word for word in known if not model.lexicon.is_real(word)]
    labelled = [(word, draw.random() < MISSPELT_NAMES, 1) for word in misspelt] + [
        (word, not vocabulary.usual_form(word).islower(), 0)
        for word in draw.sample(terms, min(len(terms), len(misspelt)))
    ]
    found = [(w, n, label) for w, n, label in labelled if model.corrector.likeliest(w)]
    rows = [signs(w, best, n) for w, n, _ in found if (best := model.corrector.likeliest(w))]
    return _logistic(rows, [label for _, _, label in found])


def fit_in_place(model: Model, cases: list[Case], texts: list[str]) -> dict[str, dict[str, float]]:
    """The same for the checker: poor spellers' attempts, against the words of correct text."""
    checker = Checker(model, Redactor(model))
    labelled = [(word, 0) for text in texts for word in checker.words(text, 0, len(text))]
    for typed, _, before, after in cases:
        words = checker.words(before + typed + after, len(before), len(before) + 1)
        labelled += [(word, 1) for word in words]
    found = [(each, label) for word, label in labelled if (each := checker.signs(word))]
    return {
        f"{kind} word in its place": _logistic(
            [each.values for each, _ in found if each.kind == kind],
            [label for each, label in found if each.kind == kind],
        )
        for kind in LEAST_ODDS
    }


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
    """By Adam."""
    weights, mean, spread = np.zeros((3, size))
    for step in range(STEPS):
        slope = gradient(weights) - ridge * weights
        mean, spread = 0.9 * mean + 0.1 * slope, 0.95 * spread + 0.05 * slope**2
        weights += STEP_SIZE * (1 - step / STEPS) * mean / (np.sqrt(spread) + 1e-8)
    return weights


@click.command(help=__doc__)
@click.argument("files", nargs=-1, required=True, type=Path)
@click.option("--corpus", required=True, type=Path, help="Its held-out part is the correct typing.")
@click.option("--model", "folder", required=True, type=Path, help="Trained on the rest of it.")
def main(files: tuple[Path, ...], corpus: Path, folder: Path) -> None:
    model, draw = Model(folder), random.Random(1)
    session = Session(Workspace(model))
    pools, in_context = split(corpus)[1], []
    made, wrong = list(correct_typing(session, pools, draw)), []
    for file in files:
        cases, has_context = read_cases(file), file.suffix == ".jsonl"
        cases = halves(cases)[0] if has_context else draw.sample(cases, min(len(cases), MOST_PAIRS))
        in_context += cases * has_context
        wrong += [fold(case.typed) for case in cases]
        for case in cases:
            made += choices(
                session, case, misspelt_lengths(case, IN_CONTEXT if has_context else 1, draw)
            )
    model.language.slips = fitted = {"typed": fit_likelihoods(made)}
    fitted["misspelt"] = fit_misspelt(model, wrong, draw)
    prose = [text for source in PROSE for text in first_words(pools[source], PROSE_WORDS)]
    fitted |= fit_in_place(model, in_context, prose)
    rounded = {
        part: {name: round(w, 3) for name, w in each.items()} for part, each in fitted.items()
    }
    text = json.dumps(rounded, indent=0, ensure_ascii=False) + "\n"
    (model.language.folder / "slips.json").write_text(text, encoding="utf-8")
    print(f"{len(made):,} attempts, {len(rounded['typed'])} weights")


if __name__ == "__main__":
    main()
