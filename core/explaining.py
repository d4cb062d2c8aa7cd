"""Taking a list apart again, for the score panel."""

from itertools import islice, takewhile
from math import prod

from core.engine import Engine
from core.methods import Method
from core.secrets.redaction import HIDDEN
from core.suggestion import Breakdown, Finding, Row, Standing, Suggestion
from core.word import Offer
from models.ngrams.stupid_backoff import match
from models.text.tokens import LONGEST_WORD, MASK, NUMBER, WORD, fold
from models.vocabulary import UNKNOWN_ID

MOST_COUNTED = 5000  # words ahead of one that is asked about


def explain(engine: Engine, offer: Offer) -> Breakdown:
    mixture, situation = offer.ranker.mixture, offer.situation
    rows = [row_of(engine, offer, each) for each in offer.ranked if not each.is_expansion]
    show = offer.ranker.filters.fit_to_show
    findings = [f for s in engine.active(situation.policy) for f in s.findings(situation, show)]
    if mixture.shares:
        weights = {"base": mixture.base_weight} | mixture.source_weights()
        findings.insert(0, Finding("Shares", list(weights.items())))
    method = Method.name if engine.method.name in situation.policy.paused else engine.method.name
    meanings = {source.name: source.meaning for source in engine.active(situation.policy)}
    return Breakdown(method, _shown_context(engine, offer), rows, findings, meanings)


def standing(engine: Engine, offer: Offer, named: str) -> Standing:
    word, ranker, rows = fold(named), offer.ranker, []
    suggestion = next((each for each in offer.ranked if each.word == word), None)
    if not suggestion and (candidate := ranker.completions(offer.context).of(word)):
        suggestion = ranker.written(offer.context, candidate)
    if suggestion and not (suggestion.is_expansion or offer.situation.document.is_secret(word)):
        rows = [row_of(engine, offer, suggestion)]
    verdict = f"“{named}” {_verdict(offer, word, suggestion)}."
    return Standing(verdict, explain(engine, offer)._replace(rows=rows))


def _verdict(offer: Offer, word: str, suggestion: Suggestion | None) -> str:
    context, filters, listed = offer.context, offer.ranker.filters, offer.suggestions
    if suggestion in listed:
        place = listed.index(suggestion)
        is_outscored = any(each.score > suggestion.score for each in listed[place:])
        why = ": a word stays on top while your letters match it" * (is_outscored and not place)
        return (
            f"is number {place + 1} in the list{why}"
            + ", as a correction" * suggestion.is_correction
        )
    if not context.predictable:
        return "is not listed, because nothing is inside a word or after a digit"
    if reason := filters.objection(word, context.folded_prefix):
        return f"is not listed, because {reason}"
    if twin := next(
        (e.text for e in listed if e.word == filters.rules.model.language.dialects.twins.get(word)),
        None,
    ):
        return f"is listed in its other spelling, “{twin}”"
    if not word.startswith(context.folded_prefix):
        return "does not start with your letters, and is not likely enough as a correction"
    if suggestion is None:
        return "is not known, from the model, this text or your words"
    if word == context.folded_prefix:
        return "is typed in full, so taking it would save nothing"
    better = takewhile(
        lambda each: each.word != word, offer.ranker.completions(context).best(MOST_COUNTED)
    )
    ahead = sum(1 for _ in islice(better, MOST_COUNTED))
    if ahead < len(listed):
        return "scores well, but has given way to words that you have not passed over"
    times = f"{listed[-1].score / suggestion.score:,.1f}" if listed else "many"
    return (
        f"is not listed: {'over ' * (ahead == MOST_COUNTED)}{ahead:,} words score more, and the"
        f" last in the list {times} times as much"
    )


def row_of(engine: Engine, offer: Offer, suggestion: Suggestion) -> Row:
    vocabulary, mixture = engine.model.vocabulary, offer.ranker.mixture
    index = None if (known := vocabulary.id(suggestion.word)) == UNKNOWN_ID else known
    (found,) = match(engine.model.ngrams, vocabulary.ids(offer.situation.document.recent), [index])
    if engine.method.name == "backoff":
        return Row(suggestion, found, found.score)
    base, factors = 0.0, dict.fromkeys(mixture.adapted.factor_names, 1.0)
    if index is not None:
        base = mixture.base_weight * mixture.adapted.base.item(index)
        at = mixture.adapted.factors_at(slice(index, index + 1))
        factors |= {name: each.item() for name, each in at.items()}
    shares = mixture.shares_of(suggestion.word, index, offer.context.folded_prefix)
    fits = mixture.fits_of(index)
    is_one_for_one = " " not in suggestion.word and suggestion.replaces <= len(offer.context.prefix)
    if not is_one_for_one:
        base = suggestion.score / suggestion.typed
        factors, shares, fits = (
            dict.fromkeys(d, v) for d, v in ((factors, 1.0), (shares, 0.0), (fits, 1.0))
        )
    if suggestion.shared or any(each.shared for each in offer.ranked):
        shares["twins"] = suggestion.shared / suggestion.typed / prod(fits.values())
    return Row(suggestion, found, suggestion.score, base, factors, shares, fits)


def _shown_context(engine: Engine, offer: Offer) -> list[str]:
    document, joined = offer.situation.document, offer.context.joined_prefix
    hidden = {NUMBER} if MASK in document.last_text(LONGEST_WORD) else set()
    if MASK in engine.redactor.redact(joined).text:
        hidden.update(WORD.findall(fold(joined)))  # an address, half typed
    show = offer.ranker.filters.fit_to_show
    return [HIDDEN if token in hidden else show(token) for token in map(fold, document.recent)]
