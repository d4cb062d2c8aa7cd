"""The words after the top suggestion, when they are likely enough to offer with it."""

from core.prediction.prediction import Prediction
from core.prediction.sources.source import Leader
from core.secrets.redaction import REACH

LEAST_PROBABILITY = 0.35  # that the whole phrase is right; chosen with benchmarks/phrases.py


def words_after_top(prediction: Prediction, least_probability: float) -> list[str]:
    """Ask the sources how the top word goes on, and keep as much of that as the filters allow."""
    context, ranker = prediction.context, prediction.ranker
    top = next(iter(prediction.suggestions), None)
    if top is None or top.is_expansion or top.is_correction:
        return []
    if not top.word.startswith(context.folded_prefix):
        return []
    leader = Leader(top, context.folded_prefix, ranker.probability_of(top, context))
    # The sources' order puts the user's own habit before any guess of the large model's.
    phrases = (
        s.phrase(prediction.situation, leader, least_probability) for s in prediction.sources
    )
    words = next(filter(None, phrases), [])
    if not words:
        return []
    written = " ".join(ranker.forms.form(word) if word.islower() else word for word in words)
    lead = f"{context.passage.before[-REACH:]}{top.text} "
    phrase = [top.text]
    for word in prediction.engine.redactor.redact(written + "\n", lead).text.split():
        if not ranker.filters.allows_after(phrase, word):
            break
        phrase.append(word)
    return phrase[1:]
