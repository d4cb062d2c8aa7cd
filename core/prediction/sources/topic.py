"""The document's topic, as a factor on each word."""

from collections.abc import Callable
from functools import lru_cache
from typing import ClassVar, Self

import numpy as np

from core.prediction.mixing.evidence import SourceWeights
from core.prediction.sources.source import Setup, Situation, Source
from core.reading.surroundings import Surroundings
from core.suggestion import Finding
from models.errors import ForewordError
from models.folder import Array
from models.topics.hybrid import hybrid_factors, nearest_topics
from models.topics.identification import MOST_TOKENS, DocumentVector, document_vector, topic_weights
from models.topics.options import TopicOptions
from models.topics.stems import stem_index
from models.topics.trigram import Trigram

NEAREST = 40  # topics in a mixture: fewer than alone, for speed
MOST_HOLDERS = 0.25  # of the topics hold a word that is telling, in a mixture
TELLING_STEP = 4  # such words, after which a mixture looks for the topic again
COMMON_RATE = 5e-6  # a rarer word, or a name, would tell a reader little of its topic
SHOWN = 3  # topics, and words of the document


class TopicSource(Source):
    """Favours the words that are common in the corpus's topics which are most like this text."""

    name = "topic"
    meaning = "suits what the text is about"
    default_weights: ClassVar[SourceWeights] = {"alpha": (0.75,)}

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        assert setup.model.topics
        self._tables, self._ngrams = setup.model.topics, setup.ngrams
        tuned = TopicOptions(alpha=self.weights["alpha"][0], nearest=NEAREST)
        self._options = (TopicOptions() if setup.is_alone else tuned).changed(setup.topic_options)
        self._index = self._tables.index
        if self._options.stemming:
            words, stem = self.model.vocabulary.words, self.model.language.stem
            self._index = stem_index(self._tables, words, stem)
        every_word_tells = setup.is_alone or len(self._tables.labels) < 10 * NEAREST
        least_itf = -np.inf if every_word_tells else -np.log(MOST_HOLDERS)
        is_telling = self._tables.index.itf > least_itf
        self._is_telling = np.append(is_telling, every_word_tells)  # and for any novel word
        self._step = 1 if every_word_tells else TELLING_STEP
        # One for the word at the cursor, and one for the word that is prepared after it.
        self._hybrid = lru_cache(maxsize=2)(self._hybrid_factors)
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

    def factor(self, situation: Situation) -> Array | None:
        words = self._telling_words(situation.surroundings)
        if self._trigram is None:
            return self._hybrid(words)
        weights = self._identify(words)[1]
        if weights is None:
            return None
        history = self._ngrams.history(situation.surroundings.recent)
        adapted = self._trigram.adapted(history, self._tables, weights)
        if self._options.application == "both":
            adapted *= hybrid_factors(self._tables, weights, self._options)
        factors: Array = adapted / np.maximum(situation.base, np.finfo(np.float32).tiny)
        return factors

    def findings(self, situation: Situation, show: Callable[[str], str]) -> list[Finding]:
        vector, weights = self._identify(self._telling_words(situation.surroundings))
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

    def _telling_words(self, surroundings: Surroundings) -> bytes:
        """The text's ids, with 0 for words that tell nothing, as far as the topic last moved."""
        ids = surroundings.ids[: surroundings.cursor]
        is_telling = self._is_telling.take(ids, mode="clip")
        places = is_telling.nonzero()[0]
        count = len(places)
        if count > self._step:  # the first few each matter
            count -= count % self._step
        if not count:
            return b""
        end = places[count - 1] + 1
        recent = slice(max(end - MOST_TOKENS, 0), end)
        return np.where(is_telling[recent], ids[recent], 0).tobytes()

    def _identify(self, words: bytes) -> tuple[DocumentVector, Array | None]:
        vector = document_vector(np.frombuffer(words, np.int64), self._index, self._options)
        return vector, topic_weights(vector, self._index, self._options)

    def _hybrid_factors(self, words: bytes) -> Array | None:
        weights = self._identify(words)[1]
        return None if weights is None else hybrid_factors(self._tables, weights, self._options)
