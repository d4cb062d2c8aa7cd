"""One list of suggestions, with all that it was made from."""

from typing import NamedTuple

from core.prediction.engine import Engine
from core.prediction.ranking.ranker import Ranker
from core.prediction.sources.source import Situation, Source
from core.reading.context import Context
from core.suggestion import Suggestion
from models.model import Model


class Prediction(NamedTuple):
    """What a `Predictor` returns. Front ends see it through an `Offer`."""

    ranked: list[Suggestion]  # with the censored words in their places
    context: Context
    situation: Situation
    ranker: Ranker
    sources: list[Source]  # those that are not paused
    engine: Engine
    answers_used: int  # of the large model's

    @property
    def model(self) -> Model:
        return self.engine.model

    @property
    def suggestions(self) -> list[Suggestion]:
        """The words to show."""
        return [each for each in self.ranked if not each.censored]
