"""What holds for a word in any document: the user's lists, safe mode and the dictionary."""

from collections import Counter
from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import NamedTuple

from core.learning.user_words import WordLists
from core.policy import Policy
from core.prediction.ranking.harm import Harms
from core.prediction.ranking.safe_mode import OffensiveWords
from core.prefix_index import PrefixIndex
from models.model import Model
from models.text.tokens import fold, parts_of


class Aids(NamedTuple):
    """Which aids to ranking a method has."""

    is_mixture: bool  # the other methods are kept as their papers have them
    case: bool  # it follows each word's capitals
    spelling: bool  # it forgives misspellings


class Judgement(NamedTuple):
    """What may keep a word out of a list."""

    is_blocked: bool
    is_offensive: bool  # at this level of safe mode
    is_doubtful: bool  # no dictionary has it, and the user has not added it
    is_stray_letter: bool


class Rules:
    """Judges words for one policy and one version of the user's lists. Each is judged once."""

    def __init__(
        self,
        model: Model,
        policy: Policy,
        lists: WordLists,
        offensive: OffensiveWords,
        harms: Harms,
        aids: Aids,
        users_dialect: Callable[[], Counter[str]],
    ) -> None:
        self.model, self.policy, self.lists = model, policy, lists
        self.offensive, self.harms, self.aids = offensive, harms, aids
        self._users_dialect = users_dialect
        self.judge = lru_cache(maxsize=10_000)(self._judge)

    @cached_property
    def abbreviations(self) -> PrefixIndex[str]:
        """Each one's text, by its folded name."""
        return PrefixIndex({fold(name): text for name, text in self.policy.abbreviations})

    @cached_property
    def users_dialect(self) -> Counter[str]:
        """How many of the user's learnt words are spelt in each dialect."""
        return self._users_dialect()

    def _judge(self, word: str) -> Judgement:
        language, parts = self.model.language, parts_of(word)
        owner = language.owner(word)
        can_tell = self.aids.spelling and language.has_dictionary
        is_doubtful = can_tell and not (
            self.model.lexicon.is_real(word) or owner in self.lists.added
        )
        is_stray = self.aids.is_mixture and len(word) == 1 and word not in language.one_letter_words
        return Judgement(
            is_blocked=not self.lists.blocked.isdisjoint((word, owner, *parts)),
            is_offensive=max(map(self.offensive.level, {word, *parts})) > self.policy.level,
            is_doubtful=is_doubtful,
            is_stray_letter=is_stray,
        )
