"""The document's topic, as a factor on each word."""

from collections.abc import Callable
from functools import lru_cache
from typing import ClassVar, Self

import numpy as np

from core.mixing.adapted import LIKELY, Factor
from core.mixing.evidence import Trust
from core.reading.document import Document
from core.sources.source import Setup, Situation, Source
from core.suggestion import Finding
from models.errors import ForewordError
from models.folder import Array
from models.topics.hybrid import hybrid_bases, nearest_topics
from models.topics.identification import MOST_TOKENS, DocumentVector, document_vector, topic_weights
from models.topics.options import TopicOptions
from models.topics.stems import stem_index
from models.topics.trigram import Trigram

NEAREST = 40  # topics in a mixture: fewer than alone, for speed
MOST_HOLDERS = 0.25  # of the topics hold a word that is telling, in a mixture
RAISED = 8  # times its usual rate, for a word to be looked at though it is unlikely
COMMON_RATE = 5e-6  # a rarer word, or a name, would tell a reader little of its topic
SHOWN = 3  # topics, and words of the document


class TopicSource(Source):
    name = "topic"
    meaning = "suits what the text is about"
    trust: ClassVar[Trust] = {"alpha": (0.75,)}

    def __init__(self, setup: Setup) -> None:
        assert setup.model.topics
        self.model, self._tables, self._ngrams = setup.model, setup.model.topics, setup.ngrams
        tuned = TopicOptions(alpha=setup.trust["alpha"][0], nearest=NEAREST)
        self._options = (TopicOptions() if setup.is_alone else tuned).changed(setup.topic_options)
        self._index = self._tables.index
        if self._options.stemming:
            words, stem = self.model.vocabulary.words, self.model.language.stem
            self._index = stem_index(self._tables, words, stem)
        is_all = setup.is_alone or len(self._tables.labels) < 10 * NEAREST
        is_telling = is_all | (self._tables.index.itf > -np.log(MOST_HOLDERS))
        self._is_telling = np.append(is_telling, is_all)  # and for any novel word
        self._hybrid = lru_cache(maxsize=1)(self._hybrid_bases)
        scorer, interpolates = setup.ngrams.scorer, self._options.application != "hybrid"
        self._trigram = scorer if interpolates and isinstance(scorer, Trigram) else None
        if interpolates and not (self._trigram and self._tables.has_ngrams):
            raise ForewordError(
                "interpolating frequencies needs --method topic, and a model whose topics were"
                " trained without --topic-entries"
            )

    @classmethod
    def open(cls, setup: Setup) -> Self | None:
        if setup.is_alone and not setup.model.topics:
            raise setup.model.lacking("--topics")
        return cls(setup) if setup.model.topics else None

    def factor(self, situation: Situation) -> Factor | None:
        options, words = self._options, self._telling_words(situation.document)
        if self._trigram is None:
            if (hybrid := self._hybrid(words)) is None:
                return None
            (bases, raised), alpha = hybrid, np.float32(options.alpha)
            lifts = raised[situation.base[raised] * bases[raised] > 2 * LIKELY]
            return Factor(lambda ids: bases[ids] ** alpha, lifts)
        if (weights := self._identify(words)[1]) is None:
            return None
        history = self._ngrams.history(situation.document.recent)
        adapted = self._trigram.adapted(history, self._tables, weights)
        if options.application == "both":
            adapted *= hybrid_bases(self._tables, weights, options) ** options.alpha
        factors = adapted / np.maximum(situation.base, np.finfo(np.float32).tiny)
        return Factor(factors.__getitem__, np.flatnonzero(adapted > LIKELY))

    def findings(self, situation: Situation, show: Callable[[str], str]) -> list[Finding]:
        vector, weights = self._identify(self._telling_words(situation.document))
        if weights is None:
            return [Finding("Topics", [("none yet", None)])]
        vocabulary = self.model.vocabulary

        is_common = (self._tables.corpus > COMMON_RATE) & (vocabulary.capital_shares < 128)

        def spell(word: int) -> str:
            return show(vocabulary.usual_form(vocabulary.words[word]))

        def name(topic: int) -> str:
            label = " ".join(map(show, self._tables.labels[topic].split()))
            return label or " ".join(map(spell, self._tables.telling_words(topic, 3, is_common)))

        nearest, shares = nearest_topics(weights, self._options)
        features = zip(vector.terms, vector.frequency, vector.recency, vector.itf, strict=True)
        words = [f"{spell(w)} {f}×{r:.2f}×{i:.1f}" for w, f, r, i in list(features)[:SHOWN]]
        return [
            Finding(
                "Topics", [(name(t), s) for t, s in zip(nearest[:SHOWN], shares, strict=False)]
            ),
            Finding("Words", [(word, None) for word in words], "uses×recency×rarity"),
        ]

    def _telling_words(self, document: Document) -> bytes:
        """The document's ids, without those that tell nothing. Most words then change no topic."""
        ids = document.ids[: document.cursor][-2 * MOST_TOKENS :]
        is_telling = self._is_telling.take(ids, mode="clip")
        end = len(ids) - is_telling[::-1].argmax()
        return bytes((ids * is_telling)[:end][-MOST_TOKENS:].data)

    def _identify(self, words: bytes) -> tuple[DocumentVector, Array | None]:
        vector = document_vector(np.frombuffer(words, np.int64), self._index, self._options)
        return vector, topic_weights(vector, self._index, self._options)

    def _hybrid_bases(self, words: bytes) -> tuple[Array, Array] | None:
        """Each word's factor before its power, and the ids of those with a large one."""
        if (weights := self._identify(words)[1]) is None:
            return None
        bases = hybrid_bases(self._tables, weights, self._options)
        return bases, np.flatnonzero(bases > RAISED)
