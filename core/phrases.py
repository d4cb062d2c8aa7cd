"""The words after the top suggestion, when they are likely enough to offer with it."""

from core.engine import Engine
from core.secrets.redaction import REACH
from core.sources.source import Leader
from core.word import Offer

LEAST_CHANCE = 0.35  # that the whole phrase is right; chosen with benchmarks/phrases.py


def phrase_after(engine: Engine, offer: Offer, least_chance: float) -> list[str]:
    context, ranker = offer.context, offer.ranker
    top = next(iter(offer.suggestions), None)
    if (
        top is None
        or top.is_expansion
        or top.is_correction
        or not top.word.startswith(context.folded_prefix)
    ):
        return []
    leader = Leader(top, context.folded_prefix, ranker.chance_of(top, context))
    sources = engine.active(offer.situation.policy)
    words = next(
        filter(None, (s.phrase(offer.situation, leader, least_chance) for s in sources)), []
    )
    if not words:
        return []
    written = " ".join(ranker.form(word) if word.islower() else word for word in words)
    lead = f"{context.passage.before[-REACH:]}{top.text} "
    phrase = [top.text]
    for word in engine.redactor.redact(written + "\n", lead).text.split():
        if not ranker.filters.allows_after(phrase, word):
            break
        phrase.append(word)
    return phrase[1:]
