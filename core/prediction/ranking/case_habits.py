"""How each word is capitalised: in this document first, then by this user, then in general."""

from functools import cached_property
from typing import Any

import numpy as np

from core.learning.store import WordStore
from core.learning.user_words import WordLists
from core.prediction.mixing.mixture import Mixture
from core.reading.blocks import id_of
from core.reading.surroundings import Surroundings
from models.folder import Array
from models.model import Model
from models.vocabulary import UNKNOWN_ID

CORPUS_USES = 1.5  # what the corpus's habit counts for, beside uses in this document
SURPRISE_CAPITAL = 0.02  # any word may get a capital, in a title for one
SURPRISE_LOWER_CASE = 0.2  # and many writers spare themselves the Shift key


class CaseHabits:
    """Says which capitals a word has at one place, and what a typed capital says of a word."""

    def __init__(
        self,
        model: Model,
        surroundings: Surroundings,
        mixture: Mixture,
        store: WordStore | None,
        lists: WordLists,
    ) -> None:
        self._vocabulary, self._language = model.vocabulary, model.language
        self._care_words, self._added = model.care_words, lists.added
        self._surroundings, self._mixture, self._store = surroundings, mixture, store
        # A source that knows case outvotes the habits, as far as it gave a word its score.
        voters = (share for share in mixture.shares if share.evidence.capitals is not None)
        self._voter = None if surroundings.starts_sentence else next(voters, None)

    def form(self, word: str) -> str:
        """How a folded word would be written in mid-sentence."""
        if written := self._surroundings.compounds.get(word):
            return max(written)  # the one with the fewest capitals
        word_id = id_of(self._vocabulary, word)
        if not self._voter and word_id not in self._capitalised and self._is_usually_lower(word):
            return word  # as most are, which spares a search of the document
        uses = self._surroundings.places_of(word)
        form = self._habitual_form(word, word_id, uses)
        if not self._voter or form[1:] != word[1:] or self._language.is_always_capital(word):
            return form
        if word_id >= len(self._vocabulary):
            voted = self._voter.evidence
            return form if form != word or len(uses) else voted.forms.get(word, form)
        has_capital = self._capital_shares(slice(word_id, word_id + 1))[0] > 0.5
        return self._language.capitalized(word) if has_capital else word

    def is_written_as_name(self, word: str) -> bool:
        """Whether the user gives a word a capital: here, or failing that in earlier writing."""
        forms = self._surroundings.forms_of(word)
        if not forms and self._store:
            forms = [self._added.get(word) or self._store.form(word, least_uses=1) or word]
        return bool(forms) and all(form[0].isupper() and not form.isupper() for form in forms)

    def likelihoods(self, first_letter: str, span: slice) -> Array:
        """P(a first letter in this case | word), in mid-sentence, for known words."""
        return _likelihood(first_letter, self._capital_shares(span))

    def likelihood(self, first_letter: str, word: str) -> float:
        """The same for one word, which may be novel."""
        share = np.array(float(self.form(word)[0].isupper()))
        return float(_likelihood(first_letter, share))

    @cached_property
    def _capitalised(self) -> set[int]:
        """The ids of the words that have a capital somewhere in mid-sentence."""
        surroundings = self._surroundings
        return set(surroundings.ids[surroundings.inside & surroundings.capitals].tolist())

    def _is_usually_lower(self, word: str) -> bool:
        """Whether the corpus has a word, and neither it nor the user gives it capitals."""
        word_id = self._vocabulary.id(word)
        if word_id == UNKNOWN_ID or self._vocabulary.capital_shares.item(word_id) > 127:
            return False
        return self._usual_form(word) == word

    def _usual_form(self, word: str) -> str:
        if own := self._store and (self._added.get(word) or self._store.form(word)):
            return own
        if self._vocabulary.id(word) == UNKNOWN_ID:
            return self._care_words.forms.get(word, word)
        return self._vocabulary.usual_form(word)

    def _habitual_form(self, word: str, word_id: int, uses: Array) -> str:
        surroundings, is_known = self._surroundings, word_id < len(self._vocabulary)
        usual = self._usual_form(word)
        telling = uses[surroundings.inside[uses]] if len(uses) else uses
        if not len(telling):
            is_as_written = len(uses) and not is_known and usual == word
            return surroundings.tokens[uses[-1]] if is_as_written else usual
        capitals = surroundings.capitals[telling]
        if is_known and not self._voter:
            prior = self._vocabulary.capital_shares.item(word_id) / 255
            is_capital = _blend(np.count_nonzero(capitals), len(telling), prior) > 0.5
        elif is_known:
            is_capital = self._capital_shares(slice(word_id, word_id + 1))[0] > 0.5
        else:
            is_capital = capitals[-1]
        if is_known and usual == word and not is_capital:
            return word
        agreeing = telling[capitals == is_capital]
        written = surroundings.tokens[agreeing[-1]] if len(agreeing) else usual
        # One word in a heading or a shout does not change how it is spelt.
        is_shout = is_known and written.isupper() and len(agreeing) < 2
        return usual if is_shout else written

    def _capital_shares(self, span: slice) -> Array:
        surroundings, size = self._surroundings, span.stop - span.start
        shares: Array = self._vocabulary.capital_shares[span] * np.float32(1 / 255)
        telling = (
            surroundings.inside & (surroundings.ids >= span.start) & (surroundings.ids < span.stop)
        )
        if len(words := surroundings.ids[telling] - span.start):
            capitals = np.bincount(words, surroundings.capitals[telling], size)[words]
            shares[words] = _blend(capitals, np.bincount(words)[words], shares[words])
        if not self._voter:
            return shares
        evidence, weight = self._voter.evidence, self._voter.weight
        assert evidence.capitals is not None
        votes = (evidence.capitals[span] - evidence.probabilities[span] * shares) * weight
        shares += votes / (self._mixture.at(span) + np.float32(1e-30))
        return np.clip(shares, 0, 1, out=shares)


def _blend(capitals: Any, uses: Any, prior: Any) -> Any:
    return (capitals + CORPUS_USES * prior) / (uses + CORPUS_USES)


def _likelihood(first_letter: str, capital_shares: Array) -> Array:
    if first_letter.isupper():
        return SURPRISE_CAPITAL + (1 - SURPRISE_CAPITAL) * capital_shares
    return 1 - (1 - SURPRISE_LOWER_CASE) * capital_shares
