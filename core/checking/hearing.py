"""How much better each suspect's rivals would fit its place, by the n-grams and by the LSTM."""

from collections.abc import Iterator, Sequence
from itertools import islice
from math import log
from operator import attrgetter
from typing import NamedTuple

from core.checking.prose import Prose
from core.checking.suspects import Kind, Rival, Suspect
from models.lstm import readings
from models.lstm.network import Lstm
from models.model import Model
from models.ngrams import runs
from models.ngrams.tables import History
from models.spelling.lexicon import RARE_RATE
from models.vocabulary import END_ID, UNKNOWN_ID

# The powers of the two gains and of the rival's rate, in the score that ranks rivals.
BY_NGRAMS, BY_LSTM, BY_RATE = 0.3, 0.55, 0.1
SCREENING_POWER = 0.8  # of the n-grams' gain, before the LSTM has had its say
# Nats, by that score. A real word with less is dismissed, and a rival so far behind the best.
LEAST_SCORE, FARTHEST_BEHIND = -2.0, 6.0
MOST_HEARD = {Kind.NO_WORD: 6, Kind.RARE: 4}  # rivals that the LSTM reads
USUALLY_HEARD = 3
UNSEEN_RATE = RARE_RATE / 4  # of a word that the corpus lacks


class Contender(NamedTuple):
    """A rival, and by how many nats the text would be likelier with it."""

    rival: Rival
    by_ngrams: float
    by_lstm: float

    @property
    def score(self) -> float:
        """The log of its probability, but for a term that all of a suspect's rivals share."""
        gain = BY_NGRAMS * self.by_ngrams + BY_LSTM * self.by_lstm
        return self.rival.log_likelihood + gain + BY_RATE * self.rival.log_rate


class Case(NamedTuple):
    """A suspect that has a case to answer, with its contenders from the best down."""

    suspect: Suspect
    contenders: list[Contender]


def hear(model: Model, prose: Prose, suspects: Sequence[Suspect], proneness: float) -> list[Case]:
    """Weigh suspects. The n-grams dismiss most, and the more the better the writer spells.

    Each model has one score for all the words that it lacks. What is no word is given that whole
    score, and any other word its own part of it.
    """
    cases = list(_screened(model, prose, suspects, LEAST_SCORE - proneness))
    return list(_reread(model, model.lstm, prose, cases)) if model.lstm else cases


def _screened(
    model: Model, prose: Prose, suspects: Sequence[Suspect], least: float
) -> Iterator[Case]:
    ids = (END_ID, *prose.ids)  # so that the first word has two tokens before it
    all_runs = [run for suspect in suspects for run in _runs(ids, suspect)]
    scores = iter(runs.log_probabilities(model.ngrams, all_runs).tolist() if all_runs else [])
    log_unknown = log(model.lexicon.rates.item(UNKNOWN_ID) + UNSEEN_RATE)
    for suspect in suspects:
        own, is_word = next(scores), suspect.kind is not Kind.NO_WORD
        if is_word and prose.ids[suspect.place] == UNKNOWN_ID:
            own += log(UNSEEN_RATE) - log_unknown
        ranked = []
        for rival, score in zip(suspect.rivals, islice(scores, len(suspect.rivals)), strict=True):
            gain = score - own + (rival.log_rate - log_unknown if rival.ids == (UNKNOWN_ID,) else 0)
            ranked.append((rival.log_likelihood + SCREENING_POWER * gain, gain, rival))
        ranked.sort(reverse=True)
        if ranked and (ranked[0][0] >= least or not is_word):
            heard = ranked[: MOST_HEARD.get(suspect.kind, USUALLY_HEARD)]
            near = (each for each in heard if each[0] > ranked[0][0] - FARTHEST_BEHIND)
            yield Case(suspect, [Contender(rival, gain, gain) for _, gain, rival in near])


def _runs(ids: History, suspect: Suspect) -> list[History]:
    """The suspect between its neighbours, and then each rival. `ids` are one place ahead."""
    first, after_last = suspect.place + 1, suspect.last + 2
    before, after = ids[first - runs.GIVEN : first], ids[after_last : after_last + runs.GIVEN]
    own = (UNKNOWN_ID,) if suspect.kind is Kind.NO_WORD else ids[first:after_last]
    return [before + own + after, *[before + rival.ids + after for rival in suspect.rivals]]


def _reread(model: Model, network: Lstm, prose: Prose, cases: list[Case]) -> Iterator[Case]:
    def log_share(word: str, log_rate: float) -> float:
        return 0 if network.knows(word) else log_rate - log(network.rare_rate)

    texts = [text for case in cases for text in readings_of(model, prose, case)]
    scores = iter(readings.log_probabilities(network, texts).tolist())
    for suspect, contenders in cases:
        own = next(scores)
        if suspect.kind is not Kind.NO_WORD:
            word = prose.tokens[suspect.last]
            own += log_share(word, log(model.lexicon.rate(word) + UNSEEN_RATE))
        scored = []
        for each in contenders:
            share = log_share(each.rival.text.split()[-1], each.rival.log_rate)
            scored.append(each._replace(by_lstm=next(scores) + share - own))
        yield Case(suspect, sorted(scored, key=attrgetter("score"), reverse=True))


def readings_of(model: Model, prose: Prose, case: Case) -> Iterator[readings.Reading]:
    """The suspect in its sentence, and then each contender in its place."""
    suspect = case.suspect
    lead, trail = prose.lead(suspect.place), prose.trail(suspect.last)
    written = " ".join(prose.written[suspect.place : suspect.last + 1])
    yield readings.Reading(lead, written + trail)
    for each in case.contenders:
        form = " ".join(map(model.vocabulary.usual_form, each.rival.text.split()))
        yield readings.Reading(lead, (form if lead else model.language.capitalized(form)) + trail)
