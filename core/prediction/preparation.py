"""Work for the likeliest next keys, to be done while the user is idle. It changes no list."""

from collections import defaultdict
from dataclasses import replace
from itertools import islice

from core.prediction.lookahead import Steps
from core.prediction.prediction import Prediction
from core.prediction.ranking.shown import LastList

LETTERS_PREPARED = 3
WORDS_COUNTED = 40  # the best completions, from which those letters are chosen


def prepare_next_keys(prediction: Prediction) -> Steps:
    """Get ready for the top word to be taken, and for each of a few letters to be typed."""
    context, listed = prediction.context, prediction.suggestions
    if not (listed and context.predictable):
        return
    if listed[0].replaces == len(context.prefix):
        yield False
        prediction.lookahead.prepare_after(listed[0].text)
    yield False
    for letter in _likeliest_letters(prediction):
        yield False
        # The list itself is dropped, since the real one depends on when the key comes. What it
        # took to make, such as the search for corrections, stays in the caches.
        longer = replace(context, prefix=context.prefix + letter)
        prediction.ranker.rank(longer, len(listed), LastList())


def _likeliest_letters(prediction: Prediction) -> list[str]:
    """A rough answer. `next_key_scores` gives an exact one, but scores every word to do so."""
    context, scores = prediction.context, defaultdict[str, float](float)
    best = prediction.ranker.completions(context).best(WORDS_COUNTED)
    for candidate in islice(best, WORDS_COUNTED):
        if rest := candidate.word.removeprefix(context.folded_prefix):
            scores[rest[0]] += candidate.score
    return sorted(scores, key=scores.__getitem__, reverse=True)[:LETTERS_PREPARED]
