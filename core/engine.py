"""A model, a method's sources and the user's words. It can serve many documents."""

import threading
from functools import cached_property, lru_cache

from core.checking.checker import Checker
from core.learning.sentences import SentenceReader
from core.learning.store import WordStore
from core.learning.your_words import YourWords
from core.methods import SOURCES, Method
from core.mixing.adapted import Adapted, Sample
from core.mixing.case_habits import CaseHabits
from core.mixing.mixture import Mixture
from core.neural.advisors import Advisor
from core.policy import Policy
from core.ranking.filters import Filters, Rules
from core.ranking.harm import Harms
from core.ranking.ranker import Ranker
from core.ranking.safe_mode import OffensiveWords
from core.reading.document import Document
from core.secrets.redaction import Redactor
from core.sources.ngrams import Ngrams
from core.sources.source import Setup, Situation, Source
from core.sources.style import StyleSource
from core.sources.you import HELD_WORDS
from models.model import Model


class Engine:
    def __init__(
        self,
        model: Model,
        method: Method = Method(),  # noqa: B008 (it is frozen)
        store: WordStore | None = None,
        advisor: Advisor | None = None,
        beside: "Engine | None" = None,
    ) -> None:
        """An engine shares its lock, and the thread that writes, with one that it is `beside`."""
        self.model, self.method = model, method
        self.advisor = advisor
        self.lock: threading.RLock = beside.lock if beside else threading.RLock()
        self.your_words: YourWords = YourWords(store, beside.your_words if beside else None)
        self.redactor = Redactor(model)
        self.sentences = SentenceReader(model, self.redactor)
        self.ngrams = Ngrams(method.scorer(model), model.vocabulary)
        self._sample = Sample.of(self.ngrams.unigrams)
        tuned = model.language.weights
        self.trust = {kind.name: {**kind.trust, **tuned.get(kind.name, {})} for kind in SOURCES}
        self.sources: list[Source] = []
        for kind in (kind for kind in SOURCES if method.uses(kind.name)):
            given = (not method.is_mixture, method.topic_options, store, advisor)
            if source := kind.open(Setup(model, self.ngrams, self.trust[kind.name], *given)):
                self.sources.append(source)
        self.style = next((s for s in self.sources if isinstance(s, StyleSource)), None)
        self._harms = Harms(model.language)
        self._own_votes = lru_cache(maxsize=1)(
            lambda _: model.language.dialects.votes(store.most_used(HELD_WORDS) if store else ())
        )
        self._offensive = lru_cache(maxsize=2)(
            lambda *lists: OffensiveWords(model.language, *lists)
        )

    @cached_property
    def checker(self) -> Checker:
        return Checker(self.model, self.redactor)

    def prepare(self) -> None:
        """Build ahead of time what a later key would need. Any thread may."""
        self.redactor.prepare()
        self._harms.prepare()
        for source in self.sources:
            source.prepare()
        if self.method.uses("spelling"):
            self.model.corrector.prepare()

    def check(self, policy: Policy) -> None:
        if policy.style and not self.model.styles:
            raise self.model.lacking("--tagged")
        if self.style:
            self.style.check(policy.style)

    def active(self, policy: Policy) -> list[Source]:
        return [source for source in self.sources if source.name not in policy.paused]

    def mix(self, situation: Situation) -> Mixture:
        """Ask each source about a word, before any of its letters."""
        sources = self.active(situation.policy)
        factors = {s.name: factor for s in sources if (factor := s.factor(situation))}
        adapted = Adapted(situation.base, factors, self._sample)
        said = [(s.name, each) for s in sources for each in s.evidence(situation, adapted)]
        fits = {s.name: fit for s in sources if (fit := s.fit(situation)) is not None}
        return Mixture(adapted, said, self.trust, fits)

    def rules(self, policy: Policy) -> Rules:
        offensive = self._offensive(policy.allowed, policy.offensive)
        lists = (self.your_words.entries(), offensive, self._harms, self._own_votes)
        kinds = (self.method.is_mixture, self.method.uses("spelling"))
        return Rules(self.model, policy, *lists, *kinds)

    def ranker(self, rules: Rules, document: Document, mixture: Mixture) -> Ranker:
        store = self.your_words.store if self.method.uses("you") else None
        habits = (
            CaseHabits(self.model, document, mixture, store) if self.method.uses("case") else None
        )
        return Ranker(Filters(rules, document, mixture, habits))
