"""From a forecast and the letters typed to words in order: completions, and corrections."""

import heapq
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from core.context import Context
from core.forecast import Forecast
from core.selection.case_habits import CaseHabits
from core.selection.ranking import best_first
from models.model import Model
from models.spelling import corrector as spelling

SPARE = 3  # candidates sorted beyond those asked for, since the selector drops some
FAR_LIKELIER = 3.0  # times the best exact match, for a correction to pass it
WORTH_A_PLACE = 0.02  # times the best exact match, for a correction to take an empty place
MOST_PASSING = 2  # corrections that may pass the exact matches
_MARK_LIKELIHOODS = (spelling.UNMARKED_WORD, spelling.UNMARKED_START)


class Candidate(NamedTuple):
    score: float
    word: str
    typing: float = 1.0  # P(what was typed | word), which is a factor of the score


def completions(
    model: Model, forecast: Forecast, context: Context, habits: CaseHabits | None, count: int
) -> Iterator[Candidate]:
    """The words that start with the prefix, best first. With `habits`, its case counts too."""
    prefix, words = context.folded_prefix, model.vocabulary.words
    span = model.vocabulary.span(prefix)
    scores, letter = forecast.scores(prefix, span), context.prefix[:1]
    # A sentence's first word, or a shouted one, has its capital for another reason.
    is_shout = len(context.prefix) > 1 and context.prefix.isupper()
    if not letter or (habits and habits.starts_sentence) or is_shout:
        habits = None
    typing = habits.likelihoods(letter, span) if habits else None
    known = (
        Candidate(score, words[i], 1.0 if typing is None else float(typing[i - span.start]))
        for i, score in best_first(
            scores if typing is None else scores * typing, span.start, count + SPARE
        )
    )
    novel = []
    for word, score in heapq.nlargest(count + SPARE, forecast.novel(prefix).items(), _by_score):
        likelihood = habits.likelihood(letter, word) if habits else 1.0
        novel.append(Candidate(score * likelihood, word, likelihood))
    if not novel:
        return known
    return heapq.merge(known, sorted(novel, reverse=True), key=lambda each: -each.score)


def _by_score(item: tuple[str, float]) -> tuple[float, str]:
    return item[1], item[0]


def forgiving(
    model: Model, forecast: Forecast, prefix: str, exact: list[Candidate], count: int
) -> list[Candidate]:
    """`exact` with corrections: before it if far likelier, and after it to fill the list."""
    best = max((each.score for each in exact), default=0)
    to_pass = FAR_LIKELIER * best
    if len(exact) >= count:
        found = _corrections(model, forecast, prefix, to_pass, exact[-1].score, count)
    else:
        found = _corrections(model, forecast, prefix, WORTH_A_PLACE * best, 0, count)
    if not exact:
        return found
    # A missing apostrophe or accent is hardly a slip: such words stand by their scores.
    marks = [each for each in found if each.typing in _MARK_LIKELIHOODS]
    slips = [each for each in found if each.typing not in _MARK_LIKELIHOODS]
    passing = [each for each in slips[:MOST_PASSING] if each.score > to_pass]
    first = [each for each in marks if each.score > to_pass]
    others = [each for each in marks if each not in first]
    rest = heapq.merge(exact[1:], others, key=lambda each: -each.score)
    return [*sorted(first + passing, reverse=True), exact[0], *rest, *slips[len(passing) :]]


def _corrections(
    model: Model, forecast: Forecast, prefix: str, least_slip: float, least: float, count: int
) -> list[Candidate]:
    """The best words that do not start with the prefix, but may have been meant."""
    span, letters = model.vocabulary.span(prefix), set(prefix)
    pools = [(model.corrector, model.vocabulary.words, forecast.everything, span)]
    near = [
        word
        for word, score in forecast.listed_novel.items()
        if word[0] in prefix[:2]
        and score * spelling.UNMARKED_WORD > least
        and len(letters.difference(word[: len(prefix) + 2])) <= len(prefix) // 3
        and not word.startswith(prefix)
    ]
    if near:
        scores = np.array([forecast.listed_novel[word] for word in near])
        pools.append((spelling.corrector_of(tuple(near)), near, scores, slice(0, 0)))
    best: dict[str, Candidate] = {}
    floor = 0.0  # the score that a word must pass to be among the best so far
    for corrector, words, scores, exact in pools:
        groups = corrector.unmarked(prefix) + corrector.misspelt(prefix, scores, least_slip)
        for ids, likelihood in sorted(groups, key=lambda group: -group[1]):
            if not len(ids):
                continue
            is_mark = likelihood in _MARK_LIKELIHOODS
            ids = ids[scores[ids] > max(least if is_mark else least_slip, floor) / likelihood]
            ids = ids[(ids < exact.start) | (ids >= exact.stop)] if len(ids) else ids
            if len(ids) > 2 * count:
                ids = ids[scores[ids].argpartition(-2 * count)[-2 * count :]]
            for index in ids.tolist():
                word, typing = words[index], likelihood
                if not (is_mark or letters.issubset(word[: len(prefix) + 1])):
                    typing *= spelling.FOREIGN_LETTER
                found = Candidate(scores.item(index) * typing, word, typing)
                best[word] = max(found, best.get(word, found))
            if len(best) > count:
                floor = sorted(best.values())[-count - 1].score
    return sorted(best.values(), reverse=True)[: count + SPARE]
