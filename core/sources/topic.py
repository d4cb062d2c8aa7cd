"""The document's topic, as a factor on each word."""

from dataclasses import dataclass

import numpy as np

from core.context import Passage
from core.document import DocumentReader
from core.secrets.redaction import HIDDEN
from core.selection.selector import Selector
from core.sources.backoff import Backoff
from core.suggestion import Finding
from models.errors import ForewordError
from models.folder import Array
from models.model import Model
from models.topics.hybrid import hybrid_factors, nearest_topics
from models.topics.identification import DocumentVector, document_vector, topic_weights
from models.topics.options import TopicOptions
from models.topics.tables import TopicTables
from models.topics.trigram import Trigram

SHOWN = 3  # topics, and words of the document


@dataclass
class Topic:
    model: Model
    tables: TopicTables
    options: TopicOptions
    reader: DocumentReader
    backoff: Backoff
    name = "topic"

    def __post_init__(self) -> None:
        self._index = self.tables.index
        if self.options.stemming:
            from models.topics.stems import stem_index  # loads a library that few need

            self._index = stem_index(self.tables, self.model.vocabulary.words)
        scorer = self.backoff.scorer
        can_interpolate = self.tables.has_ngrams and self.options.application != "hybrid"
        self._trigram = scorer if can_interpolate and isinstance(scorer, Trigram) else None
        if self.options.application != "hybrid" and not self._trigram:
            raise ForewordError(
                "interpolating frequencies needs --method topic, and a model whose topics were"
                " trained without --topic-entries"
            )

    def factors(self, passage: Passage) -> Array | None:
        weights = self._identify(passage)[1]
        if weights is None:
            return None
        if self._trigram is None:
            return hybrid_factors(self.tables, weights, self.options)
        history = self.backoff.history(self.reader.read(passage))
        plain = np.maximum(self.backoff.scores(history), np.finfo(np.float32).tiny)
        factors: Array = self._trigram.adapted(history, self.tables, weights) / plain
        if self.options.application == "both":
            factors *= hybrid_factors(self.tables, weights, self.options)
        return factors

    def findings(self, passage: Passage, selector: Selector) -> list[Finding]:
        vector, weights = self._identify(passage)
        if weights is None:
            return [Finding("Topics", [("none yet", None)])]

        def spell(word: int) -> str:
            vocabulary = self.model.vocabulary
            if vocabulary.words[word] in self.reader.read(passage).secrets:
                return HIDDEN
            return selector.fit_to_show(vocabulary.usual_form(vocabulary.words[word]))

        def name(topic: int) -> str:
            label = " ".join(map(selector.fit_to_show, self.tables.labels[topic].split()))
            return label or " ".join(map(spell, self.tables.telling_words(topic, 3)))

        nearest, shares = nearest_topics(weights, self.options)
        features = zip(vector.terms, vector.frequency, vector.recency, vector.itf, strict=True)
        words = [f"{spell(w)} {f}×{r:.2f}×{i:.1f}" for w, f, r, i in list(features)[:SHOWN]]
        return [
            Finding(
                "Topics", [(name(t), s) for t, s in zip(nearest[:SHOWN], shares, strict=False)]
            ),
            Finding("Words", [(word, None) for word in words], "frequency×recency×ITF"),
        ]

    def _identify(self, passage: Passage) -> tuple[DocumentVector, Array | None]:
        view = self.reader.read(passage)
        vector = document_vector(view.ids[: view.cursor], self._index, self.options)
        return vector, topic_weights(vector, self._index, self.options)
