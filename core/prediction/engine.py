"""What all of a user's documents in one language share."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache

from core.large_model.clients import LargeModelClient
from core.learning.sentence_reader import SentenceReader
from core.learning.user_words import UserWords, WordLists
from core.policy import Policy
from core.prediction.methods import SOURCES, Method
from core.prediction.ranking.harm import Harms
from core.prediction.ranking.rules import Aids, Rules
from core.prediction.ranking.safe_mode import OffensiveWords
from core.prediction.sources.ngrams import Ngrams
from core.prediction.sources.source import Setup, Source
from core.prediction.sources.you import HELD_WORDS
from core.remembering.index import EntryIndex
from core.secrets.foreign_cues import OtherLanguage
from core.secrets.redaction import Redactor
from models.letters import customs_of
from models.model import Model

HELD_POLICIES = 4  # one for each open document that has a policy of its own


class Engine:
    """A model, a method and the user's words. It holds nothing of any document."""

    def __init__(
        self,
        model: Model,
        method: Method,
        words: UserWords,
        shared_words: UserWords,
        large_model: LargeModelClient | None,
        other_languages: Callable[[], tuple[OtherLanguage, ...]],
    ) -> None:
        """`shared_words` has the remembered entries, which serve every language.

        A secret may be introduced in any of the `other_languages` too.
        """
        self._shared_words = shared_words
        self.model, self.method, self.words = model, method, words
        self.redactor = Redactor(model, other_languages)
        self.sentences = SentenceReader(model, self.redactor)
        self.ngrams = Ngrams(method.scorer(model), model.vocabulary)
        self._large_model = large_model
        self._kinds = [kind for kind in SOURCES if method.uses(kind.name)]
        self.weights = {
            kind.name: {**kind.default_weights, **model.weights.get(kind.name, {})}
            for kind in self._kinds
        }
        self._harms = Harms(model.language)
        self._offensive = lru_cache(maxsize=HELD_POLICIES)(self._read_offensive)
        self._rules = lru_cache(maxsize=HELD_POLICIES)(self._make_rules)

    def open_sources(self) -> list[Source]:
        """The method's sources, for one document."""
        opened = (kind.open(self._setup(kind.name)) for kind in self._kinds)
        return [source for source in opened if source]

    def rules(self, policy: Policy) -> Rules:
        """What may be listed now. It is the same object until the policy or the store changes."""
        lists = self.words.lists()
        shared = lists if self._shared_words is self.words else self._shared_words.lists()
        return self._rules(policy, lists, shared)

    def prepare(self) -> None:
        """Build ahead of time what a later key would need. Any thread may."""
        if self.method.uses("lstm") and self.model.lstm:
            self.model.lstm.prepare()
        self.redactor.prepare()
        self._harms.prepare()
        if entries := self._shared_words.lists().entries:
            EntryIndex(entries, customs_of(self.model.language.code))  # which keeps their keys
        if self.method.uses("style") and self.model.styles:
            self.model.style_identifier.weights(self.model.tagger.tag([]))
        if self.method.uses("spelling"):
            self.model.corrector.prepare()

    def _setup(self, source: str) -> Setup:
        return Setup(
            model=self.model,
            ngrams=self.ngrams,
            weights=self.weights[source],
            is_alone=not self.method.is_mixture,
            topic_options=self.method.topic_options,
            store=self.words.store,
            large_model=self._large_model,
        )

    def _make_rules(self, policy: Policy, lists: WordLists, shared: WordLists) -> Rules:
        method, offensive = self.method, self._offensive(policy.allowed, policy.offensive)
        aids = Aids(method.is_mixture, case=method.uses("case"), spelling=method.uses("spelling"))
        return Rules(
            self.model,
            policy,
            lists,
            shared.entries,
            offensive,
            self._harms,
            aids,
            self._users_dialect,
        )

    def _read_offensive(self, allowed: tuple[str, ...], added: tuple[str, ...]) -> OffensiveWords:
        return OffensiveWords(self.model.language, allowed, added)

    def _users_dialect(self) -> Counter[str]:
        store, language = self.words.store, self.model.language
        return language.dialects.votes(store.most_used(HELD_WORDS) if store else ())
