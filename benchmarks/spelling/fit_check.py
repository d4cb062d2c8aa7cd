"""Fits the judgement of a word and the check, to slips that are planted in held-out prose.

It needs neural mode's small model. The odds from which each kind is marked are not fitted, and
stay in slips.json as they are.
"""

import random
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np

from benchmarks.held_out import all_documents
from benchmarks.spelling.cases import read_cases
from benchmarks.spelling.fit import write_slips
from benchmarks.spelling.planting import Planted, Planter
from core.checking.checker import SECOND_OPINION, Checker
from core.checking.markup import Markup, markup_of
from core.checking.prose import Prose
from core.checking.second_opinion import SecondOpinions
from core.checking.survey import Survey
from core.large_model.clients import BlockingClient
from core.secrets.redaction import Redactor
from models.model import Model
from models.spelling.judge import WEIGHTS
from models.training.lstm.stream import held_whole

# Sources that have been edited. In the others, a real slip would count as a correct word.
EDITED = """
aac_train blog_18f blog_balter blog_colagioia blog_inkdroid commonvoice gum medquad oanc_berlitz
oanc_biomed oanc_gov oanc_media oanc_oup onestop openstax recipes sotu standardebooks storybooks
tatoeba wikinews wikipedia_schools
"""
PLAIN_SPOKEN = ("aac_train", "commonvoice", "standardebooks", "storybooks", "tatoeba")
GOOD_RATES, POOR_RATES = (0.002, 0.005, 0.015), (0.05, 0.1, 0.15)  # of slips among words
LONGEST = 12_000  # characters of a text
SECOND_OPINIONS = 800
RIDGE = 1.0


class Sample(NamedTuple):
    """A text with slips, once it has been read."""

    planted: Planted
    prose: Prose

    def is_slip(self, place: int, last: int) -> bool:
        """Whether some words are within a slip."""
        start, end = self.prose.start(place), self.prose.end(last)
        return any(first <= start and end <= after for first, after in self.planted.slips)


Examples = list[tuple[dict[str, float], bool]]  # each one's features, and whether it is a slip


def correct_texts(corpus: Path, files: tuple[Path, ...]) -> Iterator[tuple[str, Markup, float]]:
    """Each text with a rate of slips to plant. Poor spellers mostly write plainly."""
    draw = random.Random(1)
    for document in held_whole(list(all_documents(corpus))):
        if document.source in EDITED.split():
            is_plain = document.source in PLAIN_SPOKEN
            for rates in (
                (GOOD_RATES, POOR_RATES, POOR_RATES) if is_plain else [GOOD_RATES + POOR_RATES]
            ):
                yield document.text[:LONGEST], Markup.PLAIN, draw.choice(rates)
    for file in files:
        text = file.read_text(encoding="utf-8")[: 2 * LONGEST]
        yield text, markup_of(file) or Markup.PLAIN, draw.choice(GOOD_RATES)


def samples(
    model: Model, planter: Planter, texts: Iterator[tuple[str, Markup, float]]
) -> Iterator[Sample]:
    """Plant slips in each text."""
    redactor = Redactor(model)
    for text, markup, rate in texts:
        planted = planter.plant(text, Prose(model, redactor, text, (0, len(text)), markup), rate)
        yield Sample(planted, Prose(model, redactor, planted.text, (0, len(planted.text)), markup))


def judged_words(model: Model, sample: Sample) -> Examples:
    """The signs of each distinct word of a text that is not known to be one."""
    prose, survey = sample.prose, Survey(model, sample.prose)
    examples: Examples = []
    for word, place in {prose.tokens[place]: place for place in prose.places}.items():
        use = survey.use(word, prose.has_capital(place))
        is_judged = not (use.is_in_code or model.judge.is_word(word))
        if is_judged and (signs := model.judge.signs(word, use)):
            examples.append((signs, sample.is_slip(place, place)))
    return examples


def heard_cases(model: Model, made: list[Sample]) -> dict[str, Examples]:
    """By kind, the features of each suspect that the check would judge."""
    checker = Checker(model)
    examples: dict[str, Examples] = defaultdict(list)
    for sample in made:
        prose, survey = sample.prose, Survey(model, sample.prose)
        for case in checker.cases(prose, survey, prose.places, lambda _: {}):
            kind, place, _ = case.suspect
            is_slip = sample.is_slip(place, case.suspect.last)
            examples[kind].append((checker.features(prose, survey, case), is_slip))
    return examples


def second_opinions(model: Model, made: list[Sample]) -> Examples:
    """The features of some unsure cases, once the installed large model has had its say."""
    checker, opinions = Checker(model), SecondOpinions(BlockingClient())
    ask = partial(opinions.gain, may_wait=lambda: True)
    examples: Examples = []
    for sample in random.Random(1).sample(made, len(made)):
        prose, survey = sample.prose, Survey(model, sample.prose)
        for case in checker.cases(prose, survey, prose.places, lambda _: {}):
            log_odds, place = checker.log_odds(prose, survey, case), case.suspect.place
            if features := checker.second_features(prose, case, log_odds, ask):
                examples.append((features, sample.is_slip(place, place)))
        if len(examples) > SECOND_OPINIONS:
            break
    return examples


def logistic(examples: Examples) -> dict[str, float]:
    """Fit a weight to each feature, by Newton's method."""
    features = np.array([[*values.values()] for values, _ in examples])
    labels = np.array([label for _, label in examples])
    weights = np.zeros(features.shape[1])
    for _ in range(25):
        chances = (1 + np.tanh(features @ weights / 2)) / 2
        curvature = features.T * (chances * (1 - chances)) @ features + RIDGE * np.eye(len(weights))
        weights += np.linalg.solve(curvature, features.T @ (labels - chances) - RIDGE * weights)
    return dict(zip(examples[0][0], weights.tolist(), strict=True))


@click.command(help=__doc__)
@click.argument("prose", nargs=-1, type=Path)
@click.option("--pairs", multiple=True, required=True, type=Path, help="Misspellings to plant.")
@click.option("--corpus", required=True, type=Path, help="Its held-out part is correct prose too.")
@click.option("--model", "folder", required=True, type=Path, help="Trained on the rest of it.")
def main(prose: tuple[Path, ...], pairs: tuple[Path, ...], corpus: Path, folder: Path) -> None:
    model = Model(folder)
    model.lstm = Model().lstm  # which has read none of this text
    cases = (case for file in pairs for case in read_cases(file))
    planter = Planter(model, cases, random.Random(1))
    made = list(samples(model, planter, correct_texts(corpus, prose)))
    slips = model.language.slips  # changed in place, since the check goes by the first fit
    slips[WEIGHTS] = logistic([each for sample in made for each in judged_words(model, sample)])
    for kind, examples in heard_cases(model, made).items():
        slips[kind] = logistic(examples)
        print(f"{kind}: {len(examples):,} cases, {sum(label for _, label in examples):,} slips")
    slips[SECOND_OPINION] = logistic(second_opinions(model, made))
    write_slips(slips, model.language.folder)


if __name__ == "__main__":
    main()
