"""Whether something else would fit a place far better: "hospitle", or "there" for "their"."""

from collections.abc import Callable, Iterator, Sequence
from math import exp, log
from operator import attrgetter

from core.checking.doubts import Finding
from core.checking.hearing import UNSEEN_RATE, Case, hear
from core.checking.prose import Prose
from core.checking.sure_slips import SureSlips
from core.checking.survey import Survey
from core.checking.suspects import Kind, OwnRivals, SuspectFinder
from models.large_model.questions import Comparison
from models.model import Model
from models.text.tokens import END, NUMBER, PAUSE

LEAST_ODDS = "least log odds to mark a word"  # the part of slips.json that has one for each kind
SECOND_OPINION = "a real word, with a second opinion"  # another part
UNSURE = -3.0, 2.0  # the log odds between which the large model is asked
MOST_GAIN = 12.0  # nats; a model that is surer than this is no more often right
MOST_ODDS = 8.0  # and so for the judgement of the word alone
LEAST_SHARE = 0.01  # of the best replacement's probability, for another to be listed
UNLIKE = 1e-4  # a slip's likelihood, below which a replacement has only its context for it

Ask = Callable[[Comparison], float | None]  # the large model, which may not answer


class Checker:
    """Judges suspects by logistic regression on how they and their best rivals fit a place."""

    def __init__(self, model: Model) -> None:
        self._model, self._lexicon = model, model.lexicon
        self._finder = SuspectFinder(model)
        self._sure_slips = SureSlips(model)

    def findings(
        self, prose: Prose, survey: Survey, places: Sequence[int], own: OwnRivals, ask: Ask
    ) -> list[Finding]:
        """What to mark among some words, in order. Of two that touch, one may explain the other."""
        sure = (self._sure_slips.at(prose, p) for p in places if not survey.is_own(prose.tokens[p]))
        kept = list(filter(None, sure))
        taken = {place for each in kept for place in range(each.place, each.last + 1)}
        cases = self.cases(prose, survey, places, own)
        margins = [(self._margin(prose, survey, case, ask), case) for case in cases]
        marked = [(margin, case) for margin, case in margins if margin > 0]
        # Two halves of a word are one slip, however sure it is that one of them is no word.
        marked.sort(key=lambda each: (each[1].suspect.kind is not Kind.SPLIT, -each[0]))
        for _, case in marked:
            suspect = case.suspect
            reach = 0 if suspect.kind in (Kind.NO_WORD, Kind.RARE) else 1
            if taken.isdisjoint(range(suspect.place - reach, suspect.last + reach + 1)):
                taken.update((suspect.place, suspect.last))
                kept.append(Finding(suspect.place, suspect.last, dict(_meant(case))))
        return sorted(kept, key=attrgetter("place"))

    def cases(
        self, prose: Prose, survey: Survey, places: Sequence[int], own: OwnRivals
    ) -> list[Case]:
        """The suspects among some words that are worth judging."""
        suspects = [each for p in places for each in self._finder.at(prose, survey, p, own)]
        return hear(self._model, prose, suspects, survey.proneness)

    def features(self, prose: Prose, survey: Survey, case: Case) -> dict[str, float]:
        """What speaks for a suspect's being wrong, by the names of the fitted weights."""
        suspect, best, lexicon = case.suspect, case.contenders[0], self._lexicon
        word, rival = prose.tokens[suspect.place], best.rival
        neighbours = (
            prose.tokens[suspect.place - 1],
            *prose.tokens[suspect.last + 1 : suspect.last + 2],
        )
        is_near_end = not {END, PAUSE}.isdisjoint(prose.tokens[suspect.last : suspect.last + 3])
        values = {
            "any word": 1,
            "the writer's proneness": survey.proneness,
            "the n-grams' gain": _bounded(best.by_ngrams, MOST_GAIN),
            # The LSTM does not predict marks, so only the n-grams know that a clause ends.
            "the same, near a clause's end": _bounded(best.by_ngrams, MOST_GAIN) * is_near_end,
            "the LSTM's gain": _bounded(best.by_lstm, MOST_GAIN),
            "the other rivals' part": log(sum(exp(e.score - best.score) for e in case.contenders)),
            "log of the slip's likelihood": rival.log_likelihood,
            "log of the rival's rate": rival.log_rate,
            "log of its rate": log(lexicon.rate(word) + UNSEEN_RATE),
            "log of its letters": log(len(word)),
            "the text's liking for it": survey.liking(word),
            "the text's liking for the rival": survey.liking(rival.text),
            "unknown neighbours": sum(map(lexicon.is_unknown, neighbours)),
            "numbers or code beside it": neighbours.count(NUMBER),
            "a capital": float(prose.has_capital(suspect.place)),
        }
        if suspect.kind is Kind.NO_WORD:
            use = survey.use(word, prose.has_capital(suspect.place))
            alone = self._model.judge.verdict(word, use).log_odds
            values["the log odds of the word alone"] = _bounded(alone, MOST_ODDS)
            values["a name"] = float(use.is_name)
            values["used steadily"] = float(use.is_steady)
            values["used steadily, by proneness"] = use.is_steady * survey.proneness
        elif suspect.kind is Kind.RARE:
            is_name = not self._model.vocabulary.usual_form(word).islower()
            is_lower = prose.written[suspect.place].islower()
            values["a name without its capital"] = float(is_name and is_lower)
            values["the dictionary has it"] = float(lexicon.is_real(word))
        elif suspect.kind is Kind.COMMON:
            shorter, longer = sorted((word, rival.text), key=len)
            goes_on = len(shorter) > 3 and longer.startswith(shorter)
            values["only an ending differs"] = float(goes_on)
        return values

    def log_odds(self, prose: Prose, survey: Survey, case: Case) -> float:
        """The log odds that a suspect is wrong, by the built-in models."""
        return self._weighed(case.suspect.kind, self.features(prose, survey, case))

    def second_features(
        self, prose: Prose, case: Case, log_odds: float, ask: Ask
    ) -> dict[str, float]:
        """The features once the large model has had its say; none, if it has had no say."""
        (kind, place, _), rival = case.suspect, case.contenders[0].rival
        if kind not in (Kind.COMMON, Kind.RARE) or not UNSURE[0] < log_odds < UNSURE[1]:
            return {}
        lead, trail = prose.around(place)
        written, form = prose.written[place], self._model.vocabulary.usual_form(rival.text)
        if prose.has_capital(place) and place == prose.sentence_of(place).start:
            form = self._model.language.capitalized(form)
        gain = ask(Comparison(lead, written + trail, form + trail))
        if gain is None:
            return {}
        return {
            "any word": 1,
            "the log odds so far": log_odds,
            "the large model's gain": _bounded(gain, MOST_GAIN),
            "log of the slip's likelihood": rival.log_likelihood,
        }

    def _margin(self, prose: Prose, survey: Survey, case: Case, ask: Ask) -> float:
        """By how much a suspect's log odds pass those from which its kind is marked."""
        log_odds = self.log_odds(prose, survey, case)
        if second := self.second_features(prose, case, log_odds, ask):
            log_odds = self._weighed(SECOND_OPINION, second)
        return log_odds - self._model.language.slips[LEAST_ODDS][case.suspect.kind]

    def _weighed(self, part: str, features: dict[str, float]) -> float:
        weights = self._model.language.slips[part]
        return sum(weights[name] * value for name, value in features.items())


def _meant(case: Case) -> Iterator[tuple[str, float]]:
    """The rivals that are likely enough to list, each with the likelihood of its slip."""
    best = case.contenders[0]
    for each in case.contenders:
        likelihood = exp(each.rival.log_likelihood)
        if each is best or (each.score > best.score + log(LEAST_SHARE) and likelihood > UNLIKE):
            yield each.rival.text, likelihood


def _bounded(value: float, most: float) -> float:
    return min(max(value, -most), most)
