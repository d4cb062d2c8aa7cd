"""Which words may be shown at one place in a document."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from core.learning.your_words import Entries
from core.mixing.case_habits import CaseHabits
from core.mixing.mixture import Mixture
from core.policy import Policy
from core.ranking.harm import Harms, Withheld
from core.ranking.safe_mode import OffensiveWords
from core.reading.document import Document
from core.secrets.redaction import HIDDEN
from core.suggestion import mask
from models.model import Model
from models.text.tokens import WORD, fold, parts_of
from models.vocabulary import UNKNOWN_ID

RECALLED_BLOCKS = 3  # a sentence or more
JUNK_BEGUN = 3  # letters, before a word of the corpus that no dictionary has is listed
EXPECTED = 3e-4  # unless it has this probability here, as a name may
# The log odds above which a word is taken for a misspelling. Those of a name are already lowered.
MISSPELT, MISSPELT_NAME = 0.3, -1.0


class Rules(NamedTuple):
    """What does not depend on the document."""

    model: Model
    policy: Policy
    entries: Entries
    offensive: OffensiveWords
    harms: Harms
    own_votes: Callable[[Entries], Counter[str]]  # the user's words, by dialect
    is_mixture: bool  # the other methods are kept as their papers have them
    forgives: bool


@dataclass(frozen=True)
class Filters:
    rules: Rules
    document: Document
    mixture: Mixture
    habits: CaseHabits | None

    def allows(self, word: str, prefix: str) -> bool:
        """Whether a word has a place, if only a masked one in the score panel."""
        is_held = self.withheld.hides(word, prefix) and not self.rules.offensive.allows(word)
        return not is_held and self._may_stand(word, prefix)

    def allows_after(self, earlier: list[str], text: str) -> bool:
        """The same for a word of a phrase, which is shown or not at all."""
        word, tokens = fold(text), [*self.document.last_tokens(RECALLED_BLOCKS), *earlier]
        is_held = self.rules.harms.withheld(tokens, self.rules.policy.level).hides(word, "")
        return (
            bool(WORD.fullmatch(text))
            and self._may_stand(word, "")
            and not (is_held or self.censors(word))
        )

    def objection(self, word: str, prefix: str) -> str:
        """Why a word may not be listed, in the user's terms; or nothing."""
        if self.blocks(word):
            return "you have blocked it"
        if self.document.is_secret(word):
            return "it may be a secret"
        if self.censors(word):
            return "safe mode keeps it out"
        if meant := self.meant_by(word, prefix):
            return f"it looks like a misspelling of “{self.fit_to_show(meant)}”; you can add it"
        if not self._may_stand(word, prefix):
            return "the dictionary lacks it, so it waits for more letters"
        return "" if self.allows(word, prefix) else "safe mode waits here until you begin it"

    def meant_by(self, word: str, prefix: str) -> str | None:
        """The word that this one is a likely misspelling of."""
        if not self._is_doubtful(word) or self._is_junk(word, prefix) or parts_of(word)[1:]:
            return None
        if self.document.is_secret(word):  # its correction would give it away
            return None
        model = self.rules.model
        form = self.habits.form(word) if self.habits else model.vocabulary.usual_form(word)
        if form[1:] != word[1:] and not form.isupper():  # StackOverflow
            return None
        is_name = form != word or bool(self.habits and self.habits.is_written_as_name(word))
        meant, odds = model.corrector.meant(word, is_name)
        return meant if odds > (MISSPELT_NAME if is_name else MISSPELT) else None

    def censors(self, word: str) -> bool:
        return self._is_listed(word) and not self.is_rude_name(word)

    def is_rude_name(self, word: str) -> bool:
        """Whether a word that safe mode would keep out is the user's name for something."""
        model, offensive = self.rules.model, self.rules.offensive
        if not (self.habits and self._is_listed(word) and offensive.may_be_name(word)):
            return False
        is_plain = model.vocabulary.usual_form(word).islower() and not model.lexicon.is_unknown(
            word
        )
        return (offensive.is_listed_name(word) or not is_plain) and self.habits.is_written_as_name(
            word
        )

    def blocks(self, word: str) -> bool:
        owner = self.rules.model.language.owner(word)
        return not self.rules.entries.blocked.isdisjoint((word, owner, *parts_of(word)))

    def fit_to_show(self, text: str) -> str:
        word = fold(text)
        if self.document.is_secret(word):
            return HIDDEN
        return mask(text) if self.censors(word) or self.blocks(word) else text

    @cached_property
    def withheld(self) -> Withheld:
        tokens = self.document.last_tokens(RECALLED_BLOCKS)
        return self.rules.harms.withheld(tokens, self.rules.policy.level)

    def _is_listed(self, word: str) -> bool:
        return (
            max(map(self.rules.offensive.level, {word, *parts_of(word)})) > self.rules.policy.level
        )

    def _may_stand(self, word: str, prefix: str) -> bool:
        rules = self.rules
        if (
            len(word) == 1
            and rules.is_mixture
            and word not in rules.model.language.one_letter_words
        ):
            return False
        is_slip = self._is_doubtful(word) and (
            self._is_junk(word, prefix) or any(self.meant_by(p, prefix) for p in parts_of(word))
        )
        is_secret = any(map(self.document.is_secret, {word, *parts_of(word)}))
        return not (is_slip or is_secret or self.blocks(word))

    def _is_doubtful(self, word: str) -> bool:
        rules = self.rules
        is_added = rules.model.language.owner(word) in rules.entries.added
        can_tell = rules.forgives and rules.model.language.has_dictionary
        return can_tell and not (rules.model.lexicon.is_real(word) or is_added)

    def _is_junk(self, word: str, prefix: str) -> bool:
        """Whether only a few uses in the corpus speak for a doubtful word, and it is not begun."""
        index = self.rules.model.vocabulary.id(word)
        is_begun = len(prefix) >= JUNK_BEGUN and word.startswith(prefix)
        if index == UNKNOWN_ID or is_begun or index in self.mixture.vouched_for:
            return False
        return bool(self.mixture.at(slice(index, index + 1))[0] < EXPECTED)
