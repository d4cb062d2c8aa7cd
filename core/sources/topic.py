"""The document's topic, as a factor on each word."""

from collections.abc import Callable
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
from models.topics.identification import DocumentVector, document_vector, topic_weights
from models.topics.options import TopicOptions
from models.topics.trigram import Trigram

NEAREST = 40  # topics in a mixture: fewer than alone, for speed
SHOWN = 3  # topics, and words of the document


class TopicSource(Source):
    name = "topic"
    trust: ClassVar[Trust] = {"alpha": (0.75,)}

    def __init__(self, setup: Setup) -> None:
        assert setup.model.topics
        self.model, self._tables, self._ngrams = setup.model, setup.model.topics, setup.ngrams
        tuned = TopicOptions(alpha=setup.trust["alpha"][0], nearest=NEAREST)
        self._options = (TopicOptions() if setup.is_alone else tuned).changed(setup.topic_options)
        self._index = self._tables.index
        if self._options.stemming:
            from models.topics.stems import stem_index  # loads a library that few need

            words, stemmer = self.model.vocabulary.words, self.model.language.stemmer
            self._index = stem_index(self._tables, words, stemmer)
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
            raise ForewordError(
                f"{setup.model.folder.path}: this model was trained without --topics"
            )
        return cls(setup) if setup.model.topics else None

    def factor(self, situation: Situation) -> Factor | None:
        weights, options = self._identify(situation.document)[1], self._options
        if weights is None:
            return None
        if self._trigram is None:
            bases, alpha = hybrid_bases(self._tables, weights, options), np.float32(options.alpha)
            return Factor(lambda ids: bases[ids] ** alpha, situation.base * bases > LIKELY)
        history = self._ngrams.history(situation.document.recent)
        adapted = self._trigram.adapted(history, self._tables, weights)
        if options.application == "both":
            adapted *= hybrid_bases(self._tables, weights, options) ** options.alpha
        factors = adapted / np.maximum(situation.base, np.finfo(np.float32).tiny)
        return Factor(factors.__getitem__, adapted > LIKELY)

    def findings(self, situation: Situation, show: Callable[[str], str]) -> list[Finding]:
        vector, weights = self._identify(situation.document)
        if weights is None:
            return [Finding("Topics", [("none yet", None)])]
        vocabulary = self.model.vocabulary

        def spell(word: int) -> str:
            return show(vocabulary.usual_form(vocabulary.words[word]))

        def name(topic: int) -> str:
            label = " ".join(map(show, self._tables.labels[topic].split()))
            return label or " ".join(map(spell, self._tables.telling_words(topic, 3)))

        nearest, shares = nearest_topics(weights, self._options)
        features = zip(vector.terms, vector.frequency, vector.recency, vector.itf, strict=True)
        words = [f"{spell(w)} {f}×{r:.2f}×{i:.1f}" for w, f, r, i in list(features)[:SHOWN]]
        return [
            Finding(
                "Topics", [(name(t), s) for t, s in zip(nearest[:SHOWN], shares, strict=False)]
            ),
            Finding("Words", [(word, None) for word in words], "frequency×recency×ITF"),
        ]

    def _identify(self, document: Document) -> tuple[DocumentVector, Array | None]:
        vector = document_vector(document.ids[: document.cursor], self._index, self._options)
        return vector, topic_weights(vector, self._index, self._options)
