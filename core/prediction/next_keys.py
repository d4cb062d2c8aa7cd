"""How likely each key is to be typed next, for a keyboard that is scanned."""

from collections import defaultdict
from collections.abc import Set

from core.prediction.prediction import Prediction
from models.text.sounds import unmarked
from models.text.tokens import END, PAUSE, fold
from models.vocabulary import UNKNOWN_ID


def next_key_scores(prediction: Prediction, skipped: Set[str]) -> dict[str, float]:
    """Sum the scores of the words that go on with each letter, but for those that are `skipped`.

    A word that is whole counts for the space. Before any letter, PAUSE and END have scores too.
    """
    prefix, mixture = prediction.context.folded_prefix, prediction.ranker.mixture
    model = prediction.model
    vocabulary, sums = model.vocabulary, defaultdict[str, float](float)
    span = vocabulary.span(prefix)
    scores = mixture.at(span).copy()
    for word in skipped:
        if word.startswith(prefix) and vocabulary.id(word) != UNKNOWN_ID:
            scores[vocabulary.id(word) - span.start] = 0
    if len(scores) and vocabulary.words[span.start] == prefix:
        sums[" "] = float(scores[0])
    for letter in {*model.language.letters, "'"} - {" "}:
        part = vocabulary.span(prefix + letter)
        sums[letter] = float(scores[part.start - span.start : part.stop - span.start].sum())
    for word, score in mixture.novel(prefix).items():
        if word not in skipped:
            sums[unmarked(fold(word[len(prefix) :][:1])) or " "] += score
    if not prefix and not prediction.situation.surroundings.starts_sentence:
        for marker in (PAUSE, END):
            sums[marker] = mixture.adapted.base.item(vocabulary.id(marker))
    return dict(sums)
