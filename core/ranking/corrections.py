"""The words that do not start with the letters typed, but may have been meant."""

import heapq
from collections.abc import Callable, Sequence

import numpy as np

from core.mixing.mixture import Mixture
from core.ranking.completions import SPARE, Candidate
from models.folder import Array
from models.model import Model
from models.spelling import corrector as spelling

LEAST_FORGIVEN = 2  # letters
FAR_LIKELIER = 3.0  # times the best exact match, for a correction to pass it
WORTH_A_PLACE = 0.02  # times the best exact match, for a correction to take an empty place
MOST_PASSING = 2  # corrections that may pass the exact matches
_MARK_LIKELIHOODS = (spelling.UNMARKED_WORD, spelling.UNMARKED_START)

# Words, what finds them, their scores, and the best of those.
_Pool = tuple[spelling.Corrector, Sequence[str], Callable[[Array], Array], float]


def forgiving(
    model: Model, mixture: Mixture, prefix: str, exact: list[Candidate], count: int
) -> list[Candidate]:
    """`exact` with corrections: before it if far likelier, and after it to fill the list."""
    best = max((each.score for each in exact), default=0)
    to_pass = FAR_LIKELIER * best
    if len(exact) >= count:
        found = _corrections(model, mixture, prefix, to_pass, exact[-1].score, count)
    else:
        found = _corrections(model, mixture, prefix, WORTH_A_PLACE * best, 0, count)
    if not exact:
        return found
    # A missing apostrophe or accent is hardly a slip: such words stand by their scores.
    marks = [each for each in found if each.typed in _MARK_LIKELIHOODS]
    slips = [each for each in found if each.typed not in _MARK_LIKELIHOODS]
    passing = [each for each in slips[:MOST_PASSING] if each.score > to_pass]
    first = [each for each in marks if each.score > to_pass]
    others = [each for each in marks if each not in first]
    rest = heapq.merge(exact[1:], others, key=lambda each: -each.score)
    return [*sorted(first + passing, reverse=True), exact[0], *rest, *slips[len(passing) :]]


def _corrections(
    model: Model, mixture: Mixture, prefix: str, least_slip: float, least: float, count: int
) -> list[Candidate]:
    """The best words that do not start with the prefix, but may have been meant."""
    letters, vocabulary = set(prefix), model.vocabulary
    most = float(mixture.likely[1].max())
    pools: list[_Pool] = [(model.corrector, vocabulary.words, mixture.at, most)]
    near = {
        word: score
        for word, score in mixture.listed_novel.items()
        if word[0] in prefix[:2]
        and score * spelling.UNMARKED_WORD > least
        and len(letters.difference(word[: len(prefix) + 2])) <= len(prefix) // 3
        and not word.startswith(prefix)
    }
    if near:
        corrector = spelling.corrector_of(tuple(near), model.language.sounds)
        pools.append(
            (corrector, list(near), np.array(list(near.values())).take, max(near.values()))
        )
    best: dict[str, Candidate] = {}
    for corrector, words, scores_of, most in pools:
        groups = corrector.unmarked(prefix) + corrector.misspelt(
            prefix, scores_of, most, least_slip
        )
        ids = np.concatenate([group for group, _ in groups])
        if not len(ids):
            continue
        typed = np.repeat([each for _, each in groups], [len(group) for group, _ in groups])
        scores = scores_of(ids) * typed
        is_mark = (typed == _MARK_LIKELIHOODS[0]) | (typed == _MARK_LIKELIHOODS[1])
        passing = np.flatnonzero(scores > np.where(is_mark, least, least_slip))
        floor = 0.0  # the score that a word must pass to be among the best so far
        for place in passing[np.argsort(-scores[passing], kind="stable")].tolist():
            word, score, likelihood = words[ids[place]], scores.item(place), typed.item(place)
            if score <= floor:
                break
            if not word.startswith(prefix):
                is_own = is_mark[place] or letters.issubset(word[: len(prefix) + 1])
                scale = 1 if is_own else spelling.FOREIGN_LETTER
                found = Candidate(score * scale, word, likelihood * scale)
                best[word] = max(found, best.get(word, found))
                if len(best) >= count + SPARE:
                    floor = sorted(best.values())[-count - SPARE].score
    return sorted(best.values(), reverse=True)[: count + SPARE]
