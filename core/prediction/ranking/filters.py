"""Which words may be shown at one place in a document."""

from functools import cached_property

from core.prediction.mixing.mixture import Mixture
from core.prediction.ranking.case_habits import CaseHabits
from core.prediction.ranking.harm import Withheld
from core.prediction.ranking.rules import Rules
from core.reading.surroundings import Surroundings
from core.secrets.redaction import HIDDEN
from core.suggestion import mask
from models.spelling.judge import Use
from models.text.tokens import WORD, fold, parts_of
from models.vocabulary import UNKNOWN_ID

RECALLED_BLOCKS = 3  # a sentence or more
JUNK_BEGUN = 3  # letters, before a word of the corpus that no dictionary has is listed
EXPECTED = 3e-4  # unless it has this probability here, as a name may


class Filters:
    """Applies the rules at one place, where secrets and the words before it count too."""

    def __init__(
        self, rules: Rules, surroundings: Surroundings, mixture: Mixture, habits: CaseHabits | None
    ) -> None:
        self._rules, self._model = rules, rules.model
        self._surroundings, self._mixture, self._habits = surroundings, mixture, habits
        self._meant: dict[str, str | None] = {}  # by doubtful word, for all the letters to come

    def allows(self, word: str, prefix: str) -> bool:
        """Whether a word has a place, if only a masked one in the score panel."""
        if self._withheld.hides(word, prefix) and not self._rules.offensive.allows(word):
            return False
        return self._may_stand(word, prefix)

    def allows_unmasked(self, text: str) -> bool:
        """Whether a word may be offered here in full, with none of its letters typed."""
        word = fold(text)
        is_withheld = self._withheld.hides(word, "")
        return (
            bool(WORD.fullmatch(text))
            and self._may_stand(word, "")
            and not (is_withheld or self.censors(word))
        )

    def allows_together(self, words: list[str]) -> bool:
        """Whether no word of a phrase slights what a later one names."""
        withheld = self._withheld_after([*self._surroundings.last_tokens(RECALLED_BLOCKS), *words])
        return not any(withheld.hides(fold(word), "") for word in words)

    def may_lead(self, word: str, prefix: str) -> bool:
        """Whether a word may come first, where Tab would take it unread."""
        return not self._withheld.demotes(word, prefix)

    def objection(self, word: str, prefix: str) -> str:
        """Why a word may not be listed, in the user's terms; or nothing."""
        if self.blocks(word):
            return "you have blocked it"
        if self._surroundings.is_secret(word):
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
        if not self._rules.judge(word).is_doubtful:
            return None
        if len(parts_of(word)) > 1 or self._is_junk(word, prefix):
            return None
        if word not in self._meant:
            self._meant[word] = self._judge_slip(word)
        return self._meant[word]

    def blocks(self, word: str) -> bool:
        """Whether the user has blocked a word, or a part of it."""
        return self._rules.judge(word).is_blocked

    def censors(self, word: str) -> bool:
        """Whether safe mode keeps a word out."""
        return self._rules.judge(word).is_offensive and not self.is_rude_name(word)

    def is_rude_name(self, word: str) -> bool:
        """Whether a word that safe mode would keep out is the user's name for something."""
        offensive = self._rules.offensive
        if not (self._habits and self._rules.judge(word).is_offensive):
            return False
        vocabulary, lexicon = self._model.vocabulary, self._model.lexicon
        is_plain_word = vocabulary.usual_form(word).islower() and not lexicon.is_unknown(word)
        if not offensive.may_be_name(word) or (
            is_plain_word and not offensive.is_listed_name(word)
        ):
            return False
        return self._habits.is_written_as_name(word)

    def fit_to_show(self, text: str) -> str:
        """A word as the score panel may show it: masked, if it could not be listed."""
        word = fold(text)
        if self._surroundings.is_secret(word):
            return HIDDEN
        return mask(text) if self.censors(word) or self.blocks(word) else text

    @cached_property
    def _withheld(self) -> Withheld:
        return self._withheld_after(self._surroundings.last_tokens(RECALLED_BLOCKS))

    def _withheld_after(self, tokens: list[str]) -> Withheld:
        return self._rules.harms.withheld(tokens, self._rules.policy.level)

    def _judge_slip(self, word: str) -> str | None:
        if self._surroundings.is_secret(word):  # its correction would give it away
            return None
        habits = self._habits
        form = habits.form(word) if habits else self._model.vocabulary.usual_form(word)
        if form[1:] != word[1:] and not form.isupper():  # StackOverflow
            return None
        is_name = form != word or bool(habits and habits.is_written_as_name(word))
        surroundings, judge = self._surroundings, self._model.judge
        meant, _, is_misspelt = judge.verdict(word, Use(is_name, surroundings.uses(word)))
        # Whether it is in code is asked last, since that is slow to find.
        return meant if is_misspelt and not surroundings.has_in_code(word) else None

    def _may_stand(self, word: str, prefix: str) -> bool:
        judgement, surroundings = self._rules.judge(word), self._surroundings
        if judgement.is_blocked or judgement.is_stray_letter:
            return False
        if surroundings.secrets and any(map(surroundings.is_secret, {word, *parts_of(word)})):
            return False
        if not judgement.is_doubtful:
            return True
        is_slip = any(self.meant_by(part, prefix) for part in parts_of(word))
        return not (is_slip or self._is_junk(word, prefix))

    def _is_junk(self, word: str, prefix: str) -> bool:
        """Whether only a few uses in the corpus speak for a doubtful word, and it is not begun."""
        word_id = self._model.vocabulary.id(word)
        is_begun = len(prefix) >= JUNK_BEGUN and word.startswith(prefix)
        if word_id == UNKNOWN_ID or is_begun or word_id in self._mixture.users_ids:
            return False
        return self._mixture.score(word_id) < EXPECTED
