"""Which words may be shown at one place in a document."""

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

RECALLED_BLOCKS = 3  # a sentence or more


class Rules(NamedTuple):
    """What does not depend on the document."""

    model: Model
    policy: Policy
    entries: Entries
    offensive: OffensiveWords
    harms: Harms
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
        return not is_held and self._may_stand(word)

    def allows_after(self, earlier: list[str], text: str) -> bool:
        """The same for a word of a phrase, which is shown or not at all."""
        word, tokens = fold(text), [*self.document.last_tokens(RECALLED_BLOCKS), *earlier]
        is_held = self.rules.harms.withheld(tokens, self.rules.policy.level).hides(word, "")
        return (
            bool(WORD.fullmatch(text))
            and self._may_stand(word)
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
        if not self._may_stand(word):
            return "it looks like a slip"
        return "" if self.allows(word, prefix) else "safe mode waits here until you begin it"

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

    def _may_stand(self, word: str) -> bool:
        rules = self.rules
        if (
            len(word) == 1
            and rules.is_mixture
            and word not in rules.model.language.one_letter_words
        ):
            return False
        is_slip = rules.forgives and self._is_corpus_slip(word)
        is_secret = any(map(self.document.is_secret, {word, *parts_of(word)}))
        return not (is_slip or is_secret or self.blocks(word))

    def _is_corpus_slip(self, word: str) -> bool:
        """Whether only a few slips in the corpus speak for a word."""
        lexicon, index = self.rules.model.lexicon, self.rules.model.vocabulary.id(word)
        return (
            lexicon.is_rare(index)
            and not self.mixture.is_vouched_for(index)
            and lexicon.is_likely_typo(word, is_name=False)
        )
