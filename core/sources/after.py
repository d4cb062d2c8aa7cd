"""The words after the cursor, when a text is being revised."""

from core.sources.source import Situation, Source
from models.folder import Array
from models.ngrams.preceding import fit_before

NEXT_CHANCE = 0.8  # that they follow this very word, and not one that is still to be typed
POWER = 0.8  # set on held-out text


class AfterSource(Source):
    name = "after"
    meaning = "fits the words after the cursor"

    def fit(self, situation: Situation) -> Array | None:
        document, ids = situation.document, self.model.vocabulary.ids
        if self.model.ngrams.is_word_list or not document.following:
            return None
        last = next(iter(ids(document.recent[-1:])), None)
        fits = fit_before(self.model.ngrams, last, ids(document.following))
        fits = NEXT_CHANCE * fits**POWER + (1 - NEXT_CHANCE)
        scaled: Array = fits / (situation.base @ fits)
        return scaled
