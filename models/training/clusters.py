"""Merging many small topics into fewer, by spherical k-means, so that they fit a size budget."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from models.folder import Array
from models.training.scratch import Scratch
from models.vocabulary import FIRST_WORD_ID

FEATURES = 20_000  # the most widespread words; the centroids take 4 bytes × this × clusters
TERMS = 60  # a topic's heaviest features stand for it
ROUNDS = 4
BATCH_TOPICS = 20_000


class _TopicVector(NamedTuple):
    topic: int
    features: Array
    weights: Array  # a unit vector


def cluster_topics(space: Scratch, size: int, vocabulary_size: int, clusters: int) -> int:
    """Rewrite `merged` and `topic_words` by cluster, and return how many clusters have members."""
    space.run(f"""
        CREATE TABLE vectors AS
        WITH features AS (SELECT word, ln({size} / count(*)) itf,
                                 row_number() OVER (ORDER BY count(*) DESC, word) - 1 feature
                          FROM topic_words WHERE word >= {FIRST_WORD_ID} GROUP BY word
                          QUALIFY feature < {FEATURES})
        SELECT topic, feature, sqrt(n) * itf weight FROM topic_words JOIN features USING (word)
        QUALIFY row_number() OVER (PARTITION BY topic ORDER BY weight DESC, word) <= {TERMS}
        ORDER BY topic""")
    # Seeds are spread evenly through the corpus, a little more thickly among long topics.
    (reach,) = space.columns("SELECT sqrt(sum(n)) FROM topic_words GROUP BY topic ORDER BY topic")
    seeds = reach.cumsum().searchsorted(np.linspace(0, reach.sum(), clusters, endpoint=False))
    assigned = np.full(size, -1)
    assigned[seeds] = np.arange(clusters)
    for _ in range(ROUNDS):
        centroids = np.zeros((min(FEATURES, vocabulary_size), clusters), np.float32)
        for topic, features, weights in _vectors(space, size):
            if assigned[topic] >= 0:
                centroids[features, assigned[topic]] += weights
        centroids /= np.sqrt(np.einsum("fc,fc->c", centroids, centroids)) + 1e-9
        for topic, features, weights in _vectors(space, size):
            assigned[topic] = (weights @ centroids[features]).argmax()
    used, numbers = np.unique(assigned, return_inverse=True)
    space.run("DROP TABLE merged")
    space.append("merged", topic=np.arange(size), cluster=numbers)
    space.run("""CREATE OR REPLACE TABLE topic_words AS SELECT cluster topic, word, sum(n)::BIGINT n
                 FROM topic_words JOIN merged USING (topic) GROUP BY cluster, word""")
    return len(used)


def _vectors(space: Scratch, size: int) -> Iterator[_TopicVector]:
    for first in range(0, size, BATCH_TOPICS):
        topics, features, weights = space.columns(f"""
            FROM vectors WHERE topic >= {first} AND topic < {first + BATCH_TOPICS}
            ORDER BY topic, feature""")
        for start, end in pairwise(np.flatnonzero(np.diff(topics, prepend=-1, append=-1))):
            vector = weights[start:end].astype(np.float32)
            unit = vector / (np.linalg.norm(vector) + 1e-9)
            yield _TopicVector(int(topics[start]), features[start:end], unit)
