"""Counting words, and n-grams, by topic."""

from collections.abc import Sequence

import numpy as np

from models.errors import ForewordError
from models.topics.tables import HISTORY_BASE
from models.training.clusters import cluster_topics
from models.training.scratch import Scratch
from models.vocabulary import FIRST_WORD_ID

CHANCE_USE = 0.7  # of a count, put down to chance, so that single uses rank low


def write_topics(
    space: Scratch,
    labels: Sequence[str],
    vocabulary_size: int,
    clusters: int | None,
    most_entries: int | None,
) -> None:
    """Write the topic tables. With no `labels`, each document is a topic."""
    space.run("""CREATE TABLE topic_words AS
                 SELECT topic, w0 word, count(*) n FROM windows GROUP BY ALL""")
    size = space.number("SELECT max(topic) + 1 FROM topic_words")
    if size < 2:
        raise ForewordError("--topics needs two topics or more, and this corpus has one")
    space.run(f"CREATE TABLE merged AS SELECT range AS topic, range AS cluster FROM range({size})")
    if clusters and clusters < size:
        size = cluster_topics(space, size, vocabulary_size, clusters)
        labels = []
    space.writer.lines("topics.names", labels or ("" for _ in range(size)))
    _write_word_counts(space, size, vocabulary_size, most_entries)
    if most_entries is None:
        _write_ngrams(space, 2, "w1::UBIGINT", "w1, w0")
        _write_ngrams(space, 3, f"w2::UBIGINT * {HISTORY_BASE} + w1::UBIGINT", "w2, w1, w0")


def _write_word_counts(space: Scratch, size: int, words: int, most_entries: int | None) -> None:
    space.run(f"""
        CREATE TABLE totals AS SELECT topic, sum(n) total FROM topic_words GROUP BY topic;
        CREATE TABLE spread AS
        SELECT word, sum(n) uses, count(*) holding,
               if(word < {FIRST_WORD_ID}, 0, ln({size} / count(*))) itf,
               row_number() OVER (ORDER BY sum(n) DESC, word) place
        FROM topic_words GROUP BY word;
        CREATE TABLE entries AS
        SELECT *, total * uses / (SELECT sum(total) FROM totals) expected
        FROM topic_words JOIN totals USING (topic) JOIN spread USING (word)""")
    if most_entries is not None:
        _truncate(space, most_entries)
    space.export_sparse("topics.by_topic", "entries", "topic", "word", size)
    space.export_sparse("topics.by_word", "entries", "word", "topic", words)
    holding = np.zeros(words, np.uint32)
    ids, counts = space.columns("SELECT word, holding FROM spread")
    holding[ids] = counts
    space.writer.array("topics.holding", holding)
    # Sums are of whole numbers, so that the threads' order cannot change a byte.
    sizes = space.columns("""
        SELECT totals.total::DOUBLE a,
               sqrt(coalesce(sum((n * itf * itf * 1e4)::BIGINT), 0) / 1e4) b,
               greatest(1 - coalesce(sum(n), 0) / totals.total, 0)
               / greatest(1 - coalesce(sum(uses), 0) / (SELECT sum(uses) FROM spread), 1e-9) c
        FROM totals LEFT JOIN entries USING (topic) GROUP BY topic, totals.total ORDER BY topic""")
    space.writer.array("topics.sizes", np.stack(sizes).astype(np.float32))


def _truncate(space: Scratch, most_entries: int) -> None:
    """Keep the counts that the corpus's own rates explain worst, by Poisson deviance.

    Rare words go, and large counts are rounded by up to 3%, so that an entry takes three bytes.
    """
    space.run(f"""
        CREATE OR REPLACE TABLE entries AS
        SELECT * REPLACE (round(exp(round(16 * ln(n)) / 16))::BIGINT AS n)
        FROM (FROM entries WHERE place < {2**16}
              ORDER BY (n - {CHANCE_USE}) * ln(n / expected) - n + expected DESC, topic, word
              LIMIT {most_entries})""")


def _write_ngrams(space: Scratch, order: int, history: str, words: str) -> None:
    name = f"topics.{order}grams"
    space.run(f"""
        CREATE OR REPLACE TABLE by_topic AS
        SELECT *, row_number() OVER (ORDER BY history, w0, cluster) - 1 AS row
        FROM (SELECT {history} history, w0, cluster, count(*) n
              FROM (FROM windows SEMI JOIN kept{order} USING ({words})) JOIN merged USING (topic)
              GROUP BY ALL);
        CREATE OR REPLACE TABLE histories AS
        SELECT history, min(row) AS first, row_number() OVER (ORDER BY history) - 1 AS row
        FROM by_topic GROUP BY history""")
    for part, column in (("words", "w0"), ("topics", "cluster"), ("counts", "n")):
        space.export_coded(f"{name}.{part}", "by_topic", column)
    space.export(f"{name}.histories", "histories", "history")
    space.export_starts(f"{name}.starts", "histories", space.size("by_topic"))
