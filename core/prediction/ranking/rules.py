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
from core.remembering.entries import Entry
from core.remembering.index import EntryIndex
from models.letters import customs_of
from models.model import Model
from models.text.tokens import fold, parts_of

PLAIN_RATE = 1e-4  # about the thousand commonest words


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
        entries: tuple[Entry, ...],
        offensive: OffensiveWords,
        harms: Harms,
        aids: Aids,
        users_dialect: Callable[[], Counter[str]],
    ) -> None:
        self.model, self.policy, self.lists = model, policy, lists
        self.offensive, self.harms, self.aids = offensive, harms, aids
        self.entries = entries
        named = ((each.name, each.text) for each in entries if each.name)
        self.short_names = {fold(name): text for name, text in (*policy.abbreviations, *named)}
        self._users_dialect = users_dialect
        self.judge = lru_cache(maxsize=10_000)(self._judge)

    @cached_property
    def abbreviations(self) -> PrefixIndex[str]:
        """The text of each abbreviation and named entry, by its folded name."""
        return PrefixIndex(self.short_names)

    @cached_property
    def entry_index(self) -> EntryIndex:
        return EntryIndex(self.entries, customs_of(self.model.language.code))

    def prepare(self) -> None:
        """Index the remembered entries ahead of the key that needs them. Any thread may."""
        if self.entries:
            _ = self.entry_index.capitalised_words

    def is_kept_name(self, word: str) -> bool:
        """Whether the user has kept a folded word as a name, or within a remembered entry."""
        owner = self.model.language.owner(word)
        is_in_entry = bool(self.entries) and owner in self.entry_index.capitalised_words
        return (is_in_entry or owner in self.lists.names) and not self._is_plain_word(owner)

    def _is_plain_word(self, word: str) -> bool:
        """Whether a word mostly has no capital, as "the" in "The Old Mill" or "green"."""
        is_lower = self.model.vocabulary.usual_form(word) == word
        return is_lower and self.model.lexicon.rate(word) >= PLAIN_RATE

    @cached_property
    def users_dialect(self) -> Counter[str]:
        """How many of the user's learnt words are spelt in each dialect."""
        return self._users_dialect()

    def dialect_lead(self, word: str, documents_dialect: Callable[[], Counter[str]]) -> int:
        """How far a spelling is preferred to its twin, by the first of the signs that tells."""
        signs: list[Callable[[], Counter[str]]] = [
            lambda: Counter(filter(None, [self.policy.spelling])),
            documents_dialect,
            lambda: self.users_dialect,
            lambda: Counter(filter(None, [self.policy.local_spelling])),
        ]
        leads = (self.model.language.dialects.lead(word, votes()) for votes in signs)
        return next(filter(None, leads), 0)

    def _judge(self, word: str) -> Judgement:
        language, parts = self.model.language, parts_of(word)
        owner = language.owner(word)
        can_tell = self.aids.spelling and language.has_dictionary
        is_doubtful = can_tell and not (
            self.model.lexicon.is_real(word) or owner in self.lists.added or self.is_kept_name(word)
        )
        is_stray = self.aids.is_mixture and len(word) == 1 and word not in language.one_letter_words
        return Judgement(
            is_blocked=not self.lists.blocked.isdisjoint((word, owner, *parts)),
            is_offensive=max(map(self.offensive.level, {word, *parts})) > self.policy.level,
            is_doubtful=is_doubtful,
            is_stray_letter=is_stray,
        )
