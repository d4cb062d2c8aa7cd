"""The second pass: one row for every token, with the four before it."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from models.ngrams.tables import MAX_ORDER
from models.text.tokens import UNKNOWN
from models.training.scratch import BATCH_ROWS, Scratch
from models.training.spool import Spool
from models.vocabulary import UNKNOWN_ID

NOTHING = -1  # stands before a document's start, so that no n-gram spans two documents


class _Stretch(NamedTuple):
    """One document's part of the stream of tokens."""

    topic: int
    style: int
    length: int


def load_windows(
    space: Scratch, spool: Spool, ids: dict[str, int], demoted: dict[int, dict[str, float]]
) -> None:
    """Fill the table `windows`, where `w0` is the token and `w1` the one before it."""
    stream: list[int] = []
    documents: list[_Stretch] = []
    seen: dict[int, Counter[str]] = {source: Counter() for source in demoted}
    for source, topic, style, tokens in spool:
        kept = _thinned(tokens, demoted[source], seen[source]) if source in demoted else tokens
        stream += [NOTHING] * MAX_ORDER
        stream += [ids.get(token, UNKNOWN_ID) for token in kept]
        documents.append(_Stretch(topic, style, MAX_ORDER + len(tokens)))
        if len(stream) >= BATCH_ROWS:
            _append(space, stream, documents)
            stream, documents = [], []
    if stream:
        _append(space, stream, documents)


def _thinned(tokens: list[str], shares: dict[str, float], seen: Counter[str]) -> Iterator[str]:
    """Count a demoted word's surplus uses, evenly spaced, as `unk`: all totals stay true."""
    for token in tokens:
        if token in shares:
            seen[token] += 1
            if int(seen[token] * shares[token]) == int((seen[token] - 1) * shares[token]):
                token = UNKNOWN
        yield token


def _append(space: Scratch, stream: list[int], documents: list[_Stretch]) -> None:
    tokens = np.array(stream, np.int32)
    places = np.flatnonzero((tokens[1:] != NOTHING) & (tokens[:-1] != NOTHING)) + 1
    columns = {f"w{back}": tokens[places - back] for back in range(MAX_ORDER)}
    topics, styles, lengths = np.array(documents, np.int32).T
    topic, style = topics.repeat(lengths)[places], styles.repeat(lengths)[places]
    space.append("windows", topic=topic, style=style, **columns)
