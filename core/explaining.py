"""Taking suggestions apart again, for the score panel."""

from __future__ import annotations

from typing import TYPE_CHECKING

from core.context import Context
from core.forecast import Forecast
from core.secrets.redaction import HIDDEN
from core.suggestion import Breakdown, Explanation, Finding, Suggestion
from models.ngrams.stupid_backoff import Match, match
from models.text.tokens import MASK, NUMBER, WORD, fold

if TYPE_CHECKING:
    from core.predictor import Predictor


def explain(predictor: Predictor, context: Context, suggestions: list[Suggestion]) -> Breakdown:
    passage, combiner = context.passage, predictor.combiner
    vocabulary, forecast = predictor.model.vocabulary, predictor.outlook(context).forecast
    words = [each for each in suggestions if not each.is_expansion]
    ids = [combiner.reader.id(each.word) for each in words]
    known = [index if index < len(vocabulary) else None for index in ids]
    matches = match(
        predictor.model.ngrams, vocabulary.ids(combiner.reader.read(passage).recent), known
    )
    rows = [
        Explanation(suggestion, found, found.score)
        if predictor.method.name == "backoff"
        else _row(predictor, forecast, context, suggestion, index, found)
        for suggestion, index, found in zip(words, ids, matches, strict=True)
    ]
    findings = [f for s in combiner.reweighters for f in s.findings(passage, predictor.selector)]
    if forecast.shares:
        weights = {"base": 1.0} | forecast.source_weights()
        shares = [(name, weight * forecast.weight) for name, weight in weights.items()]
        findings.insert(0, Finding("Shares", list(shares)))
    return Breakdown(predictor.method.name, _shown_context(predictor, context), rows, findings)


def _row(
    predictor: Predictor,
    forecast: Forecast,
    context: Context,
    suggestion: Suggestion,
    index: int,
    found: Match,
) -> Explanation:
    is_known = index < len(forecast.adapted)
    base = (
        forecast.weight * float(forecast.backoff.scores(forecast.history)[index]) if is_known else 0
    )
    factors = {source.name: 1.0 for source in predictor.combiner.reweighters}
    if is_known:
        factors |= {name: float(each[index]) for name, each in forecast.factors.items()}
    shares = forecast.shares_of(index, context.folded_prefix)
    return Explanation(suggestion, found, suggestion.score, base, factors, shares)


def _shown_context(predictor: Predictor, context: Context) -> list[str]:
    view = predictor.combiner.reader.read(context.passage)
    is_masked = any(MASK in block.text[-40:] for block in view.before[-1:])
    hidden = view.secrets | {NUMBER} if is_masked else view.secrets
    if MASK in predictor.combiner.reader.redactor.redact(context.joined_prefix).text:
        hidden |= set(WORD.findall(fold(context.joined_prefix)))  # an address, half typed
    recent = map(fold, view.recent)
    return [HIDDEN if t in hidden else predictor.selector.fit_to_show(t) for t in recent]
