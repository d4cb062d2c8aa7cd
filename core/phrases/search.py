"""A beam search for phrases, which starts from the listed words."""

from collections.abc import Callable, Generator
from dataclasses import replace

from core.phrases.final_marks import final_mark
from core.phrases.phrase import Phrase
from core.prediction.lookahead import habit_probability
from core.prediction.prediction import Prediction
from core.prediction.ranking.shown import PASSED_OVER
from core.secrets.redaction import REACH
from core.suggestion import Suggestion
from models.text.tokens import MASK

LEAST_PROBABILITY = 0.03  # that the whole phrase is right
WORTH_FOLLOWING = 1.5  # times that, since no next word is certain
WORTH_A_PASS = 0.15  # for the large model to be asked about more than a second word
BEAM = 5  # phrases of each length
LONGEST = 10  # words
LIKELY_END = 0.5  # above this, a final mark saves a key more often than it costs one


def search(
    prediction: Prediction, least: float, may_wait: Callable[[], bool]
) -> Generator[bool, None, list[Phrase]]:
    """Find the phrases that have at least some probability. It works in `Steps`."""
    if not (prediction.engine.method.is_mixture and prediction.context.predictable):
        return []
    found: list[Phrase] = []
    level = _first_words(prediction)
    for _ in range(LONGEST - 1):
        level.sort(key=lambda each: -each.probability)
        beam = [each for each in level if _may_go_on(each, least)][:BEAM]
        found += [each for each in level if each not in beam]
        level = []
        paths = [each.path for each in beam]
        is_worth_a_pass = any(e.probability >= WORTH_A_PASS or not e.words[1:] for e in beam)
        waits = may_wait if is_worth_a_pass else lambda: False
        after = yield from prediction.lookahead.followers(paths, waits)
        for phrase, followers in zip(beam, after, strict=True):
            ends = followers.end_probability > LIKELY_END
            found.append(_with_mark(phrase, prediction) if ends else phrase)
            level += [
                Phrase((*phrase.words, word), phrase.probability * probability)
                for word, probability in followers.words
                if phrase.probability * probability >= least
            ]
        if not level:
            break
    return [each for each in found + level if each.words[1:] and _may_be_shown(each, prediction)]


def _first_words(prediction: Prediction) -> list[Phrase]:
    """Each listed completion, with its probability given the letters typed."""
    context, passed = prediction.context, prediction.typed_past
    completions = prediction.ranker.completions(context)
    seen = (completions.of(word) for word in passed if word.startswith(context.folded_prefix))
    refused = (1 - PASSED_OVER) * sum(each.score / each.typed for each in seen if each)
    listed = [
        each
        for each in prediction.suggestions
        if each.replaces == len(context.prefix) and not each.is_expansion
    ]
    slips = sum(each.score for each in listed if each.is_correction)  # "dizy" may be "dizzy"
    total = completions.total() - refused + slips

    def probability(word: Suggestion) -> float:
        found = completions.of(word.word) if context.prefix else word
        score = found.score / found.typed if found else 0
        likelihood = PASSED_OVER if word.word in passed else 1
        by_habit = habit_probability(prediction.lookahead.word, word.word)
        return min(likelihood * max(score / total if score else 0, by_habit), 1)

    return [Phrase((each,), probability(each)) for each in listed if not each.is_correction]


def _may_go_on(phrase: Phrase, least: float) -> bool:
    return phrase.probability >= WORTH_FOLLOWING * least and not phrase.words[-1].is_expansion


def _with_mark(phrase: Phrase, prediction: Prediction) -> Phrase:
    if prediction.situation.surroundings.following:
        return phrase
    text = prediction.context.passage.before[-REACH:] + phrase.text
    return replace(phrase, mark=final_mark(text, prediction.model.language))


def _may_be_shown(phrase: Phrase, prediction: Prediction) -> bool:
    """Whether the words pass the filters together. A remembered text may look like a secret."""
    words = [each.text for each in phrase.words if not each.is_expansion]
    before = prediction.context.passage.before[-REACH:]
    redacted = prediction.engine.redactor.redact(" ".join(words) + "\n", before)
    return MASK not in redacted.text and prediction.ranker.filters.allows_together(words)
