"""Taking a list apart again, for the score panel."""

from core.engine import Engine
from core.methods import Method
from core.secrets.redaction import HIDDEN
from core.sources.source import Source
from core.suggestion import Breakdown, Finding, Row, Suggestion
from core.word import Offer
from models.ngrams.stupid_backoff import match
from models.text.tokens import LONGEST_WORD, MASK, NUMBER, WORD, fold
from models.vocabulary import UNKNOWN_ID


def explain(engine: Engine, offer: Offer) -> Breakdown:
    mixture, situation = offer.ranker.mixture, offer.situation
    rows = [_row(engine, offer, each) for each in offer.ranked if not each.is_expansion]
    show = offer.ranker.filters.fit_to_show
    findings = [f for s in engine.active(situation.policy) for f in s.findings(situation, show)]
    if mixture.shares:
        weights = {"base": mixture.base_weight} | mixture.source_weights()
        findings.insert(0, Finding("Shares", list(weights.items())))
    method = Method.name if engine.method.name in situation.policy.paused else engine.method.name
    return Breakdown(method, _shown_context(engine, offer), rows, findings)


def _row(engine: Engine, offer: Offer, suggestion: Suggestion) -> Row:
    vocabulary, mixture = engine.model.vocabulary, offer.ranker.mixture
    index = None if (known := vocabulary.id(suggestion.word)) == UNKNOWN_ID else known
    (found,) = match(engine.model.ngrams, vocabulary.ids(offer.situation.document.recent), [index])
    if engine.method.name == "backoff":
        return Row(suggestion, found, found.score)
    sources = engine.active(offer.situation.policy)
    base, factors = 0.0, {s.name: 1.0 for s in sources if type(s).factor is not Source.factor}
    if index is not None:
        base = mixture.base_weight * mixture.adapted.base.item(index)
        at = mixture.adapted.factors_at(slice(index, index + 1))
        factors |= {name: each.item() for name, each in at.items()}
    shares = mixture.shares_of(suggestion.word, index, offer.context.folded_prefix)
    return Row(suggestion, found, suggestion.score, base, factors, shares)


def _shown_context(engine: Engine, offer: Offer) -> list[str]:
    document, joined = offer.situation.document, offer.context.joined_prefix
    hidden = {NUMBER} if MASK in document.last_text(LONGEST_WORD) else set()
    if MASK in engine.redactor.redact(joined).text:
        hidden.update(WORD.findall(fold(joined)))  # an address, half typed
    show = offer.ranker.filters.fit_to_show
    return [HIDDEN if token in hidden else show(token) for token in map(fold, document.recent)]
