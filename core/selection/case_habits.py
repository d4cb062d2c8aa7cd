"""How each word is capitalised: in this document first, then by this user, then in general."""

from copy import copy

import numpy as np

from core.document import DocumentReader, DocumentView
from core.learning.store import WordStore
from models.folder import Array
from models.neural.questions import Opinion
from models.sparse import tally
from models.text.tokens import fold
from models.vocabulary import Vocabulary

CORPUS_USES = 1.5  # what the corpus's habit counts for, beside uses in this document
SURPRISE_CAPITAL = 0.02  # any word may get a capital, in a title for one
SURPRISE_LOWER_CASE = 0.2  # and many writers spare themselves the Shift key


class CaseHabits:
    def __init__(
        self,
        vocabulary: Vocabulary,
        reader: DocumentReader,
        view: DocumentView,
        store: WordStore | None,
    ) -> None:
        self._vocabulary, self._reader, self._view, self._store = vocabulary, reader, view, store
        self.starts_sentence = view.starts_sentence
        self._advised: dict[str, str] | None = None  # the neural spelling of each novel word
        shares = self._capital_shares = vocabulary.capital_shares * np.float32(1 / 255)
        telling = view.inside & (view.ids < len(shares))
        words, uses = tally(view.ids[telling], np.ones(np.count_nonzero(telling)))
        capitals = tally(view.ids[telling], view.capitals[telling])[1]
        shares[words] = (capitals + CORPUS_USES * shares[words]) / (uses + CORPUS_USES)

    def advised(self, opinion: Opinion, weight: float, scores: Array) -> "CaseHabits":
        """These habits, outvoted on each word as far as the neural model gave it its score."""
        habits = copy(self)
        lower, capital = opinion.by_case
        shares = self._capital_shares
        votes = (capital - (lower + capital) * shares) * np.float32(weight)
        habits._capital_shares = np.clip(shares + votes / (scores + np.float32(1e-30)), 0, 1)
        habits._advised = {
            fold(form): form for form in sorted(opinion.novel, key=opinion.novel.__getitem__)
        }
        return habits

    def form(self, word: str) -> str:
        """How a folded word would be written in mid-sentence."""
        form, index = self._habitual_form(word), self._reader.id(word)
        if self._advised is None or form[1:] != word[1:] or word.split("'")[0] == "i":
            return form
        if index >= len(self._vocabulary):
            is_own = form != word or index in self._view.ids
            return form if is_own else self._advised.get(word, form)
        return word[0].upper() + word[1:] if self._capital_shares[index] > 0.5 else word

    def _habitual_form(self, word: str) -> str:
        view, index = self._view, self._reader.id(word)
        is_known = index < len(self._vocabulary)
        usual = (self._store and self._store.form(word)) or self._vocabulary.usual_form(word)
        if is_known and usual == word and self._capital_shares.item(index) <= 0.5:
            return word
        uses = np.flatnonzero(view.ids == index)
        telling = uses[view.inside[uses]]
        if not len(telling):
            return view.tokens[uses[-1]] if len(uses) and not is_known and usual == word else usual
        is_capital = self._capital_shares[index] > 0.5 if is_known else view.capitals[telling[-1]]
        agreeing = telling[view.capitals[telling] == is_capital]
        written = view.tokens[agreeing[-1]] if len(agreeing) else usual
        # One word in a heading or a shout does not change how it is spelt.
        is_shout = is_known and written.isupper() and len(agreeing) < 2
        return usual if is_shout else written

    def is_written_as_name(self, word: str) -> bool:
        """Whether the user gives a word a capital: here, or failing that in earlier writing."""
        uses = np.flatnonzero(self._view.ids == self._reader.id(word)).tolist()
        forms = [self._view.tokens[use] for use in uses]
        if not forms and self._store:
            forms = [self._store.form(word, least_uses=1) or word]
        return bool(forms) and all(form[0].isupper() and not form.isupper() for form in forms)

    def likelihoods(self, first_letter: str, ids: slice | Array) -> Array:
        """P(a first letter in this case | word), in mid-sentence, for known words."""
        return _likelihood(first_letter, self._capital_shares[ids])

    def likelihood(self, first_letter: str, novel_word: str) -> float:
        share = np.array(float(self.form(novel_word)[0].isupper()))
        return float(_likelihood(first_letter, share))


def _likelihood(first_letter: str, capital_shares: Array) -> Array:
    if first_letter.isupper():
        return SURPRISE_CAPITAL + (1 - SURPRISE_CAPITAL) * capital_shares
    return 1 - (1 - SURPRISE_LOWER_CASE) * capital_shares
