"""The words after the cursor, when a text is being revised."""

from typing import ClassVar

from core.prediction.mixing.evidence import SourceWeights
from core.prediction.sources.source import Situation, Source
from models.folder import Array
from models.ngrams.preceding import fit_before


class AfterSource(Source):
    """Favours the words that the next two tokens on the line often follow."""

    name = "after"
    meaning = "fits the words after the cursor"
    default_weights: ClassVar[SourceWeights] = {
        "power": (0.8,),
        "share": (0.8,),  # the chance that they follow this very word, and not one yet to come
    }

    def fit(self, situation: Situation) -> Array | None:
        surroundings, ids = situation.surroundings, self.model.vocabulary.ids
        if self.model.ngrams.is_word_list or not surroundings.following:
            return None
        (power,), (share,) = self.weights["power"], self.weights["share"]
        last = next(iter(ids(surroundings.recent[-1:])), None)
        fits = fit_before(self.model.ngrams, last, ids(surroundings.following))
        fits = share * fits**power + (1 - share)
        # Roughly, so that the mixer can tell which words it lifts. The mixer then scales it again.
        scaled: Array = fits / (situation.base @ fits)
        return scaled
