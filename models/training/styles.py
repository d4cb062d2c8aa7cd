"""Counting tagged text: a tag trigram for each style, and tags for the whole vocabulary."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from models.errors import ForewordError
from models.folder import Array, TableWriter
from models.styles.pieces import CLITICS, pieces
from models.styles.tables import SUFFIX_LENGTH, TAGS_A_WORD
from models.styles.tagged_text import MARKER_TAGS, TAG_IDS, TAGS, TaggedDocument
from models.text.tokens import fold
from models.training.scratch import Scratch
from models.vocabulary import FIRST_WORD_ID

RARE = 10  # uses; words this rare are the best guide to unknown ones (Brants 2000)
LEAST_SUFFIX_WORDS = 8
SUFFIX_PRIOR = 5.0  # uses' worth of belief in the shorter suffix
GUESS_WEIGHT = 0.6  # uses' worth of belief in the guess, for a word that was tagged too
STEPS = 40  # P(tag | word) is rounded to squares of 1/STEPS, so that words share a class
MOST_STYLES = 100
STYLE_WORDS = 20_000  # rarer words tell of a topic, not of a style


def write_styles(
    writer: TableWriter, documents: Iterable[TaggedDocument], words: Sequence[str], capitals: Array
) -> list[str]:
    """Write the tag tables, and return the names of the styles."""
    size = len(TAGS)
    trigrams: dict[str, Array] = defaultdict(lambda: np.zeros((size, size, size), np.uint32))
    seen: dict[str, Array] = defaultdict(lambda: np.zeros(size, np.float32))
    cases = np.ones((2, size))  # in mid-sentence: lower case, capitalised
    for document in documents:
        for sentence in document.sentences:
            tags = [0, 0, *(tag for _, tag in sentence), 0]
            np.add.at(trigrams[document.style], (tags[:-2], tags[1:-1], tags[2:]), 1)
            for place, (token, tag) in enumerate(sentence):
                seen[fold(token)][tag] += 1
                if place > 0:
                    cases[1 if token[0].isupper() else 0, tag] += 1
        if len(trigrams) > MOST_STYLES:
            raise ForewordError(f"the tagged text has more than {MOST_STYLES} styles")
    if not trigrams:
        raise ForewordError("the tagged text is empty")
    styles = sorted(trigrams)
    counts = np.stack([trigrams[style] for style in styles])
    writer.array("styles.trigrams", counts.astype(np.min_scalar_type(counts.max())))
    capital_rates = cases[1] / cases.sum(axis=0)
    suffixes = _suffix_guesses(seen)
    terms = [*words, *CLITICS, *suffixes]
    shares = np.empty((len(terms), size), np.float32)
    for row, word in enumerate([*words, *CLITICS]):
        capital = capitals[row] / 255 if row < len(words) else 0.0
        shares[row] = _tags_of(word, seen, suffixes, capital, capital_rates)
    shares[len(terms) - len(suffixes) :] = list(suffixes.values())
    _write_classes(writer, shares)
    writer.lines("styles.suffixes", suffixes)
    facts = {"styles": styles, "tags": TAGS, "capital_rates": capital_rates.round(5).tolist()}
    writer.facts("styles", facts)
    return styles


def write_style_words(space: Scratch, styles: list[str], corpus_styles: dict[str, int]) -> None:
    """Count the commonest words in the corpus's documents of each tagged style."""
    space.run(f"""CREATE TABLE common AS SELECT w0 FROM grams1 WHERE w0 >= {FIRST_WORD_ID}
                  ORDER BY n DESC, w0 LIMIT {STYLE_WORDS}""")
    (words,) = space.columns("FROM common ORDER BY w0")
    counts = np.zeros((len(styles), len(words)), np.int64)
    for row, style in enumerate(styles):
        found, uses = space.columns(f"""SELECT w0, count(*) FROM windows SEMI JOIN common USING (w0)
                                        WHERE style = {corpus_styles.get(style, -1)} GROUP BY w0""")
        counts[row, words.searchsorted(found)] = uses
    space.writer.array("styles.words", words.astype(np.uint32))
    space.writer.array("styles.words.counts", counts.astype(np.min_scalar_type(counts.max())))


def _suffix_guesses(seen: dict[str, Array]) -> dict[str, Array]:
    """P(tag | ending) among rare words, each ending smoothed toward the next shorter."""
    groups: dict[str, list[Array]] = defaultdict(list)
    for word, counts in seen.items():
        if counts.sum() <= RARE and word.isalpha():
            for length in range(1, min(SUFFIX_LENGTH, len(word)) + 1):
                groups[word[-length:]].append(counts / counts.sum())
    everything = np.eye(len(TAGS))[TAG_IDS["NN"]] + sum(
        np.sum(group, axis=0) for suffix, group in groups.items() if len(suffix) == 1
    )
    guesses = {"": everything / everything.sum()}
    for suffix in sorted(groups, key=lambda suffix: (len(suffix), suffix)):
        if len(group := groups[suffix]) >= LEAST_SUFFIX_WORDS:
            total = np.sum(group, axis=0) + SUFFIX_PRIOR * guesses[suffix[1:]]
            guesses[suffix] = total / total.sum()
    return guesses


def _tags_of(
    word: str, seen: dict[str, Array], suffixes: dict[str, Array], capital: float, rates: Array
) -> Array:
    """P(tag | word). A contraction has the tags of its first piece."""
    if word in MARKER_TAGS:
        return np.bincount([TAG_IDS[MARKER_TAGS[word]]], minlength=len(TAGS))
    word = word if word in CLITICS else pieces(word)[0]
    endings = (word[len(word) - n :] for n in range(min(SUFFIX_LENGTH, len(word)), -1, -1))
    guess = suffixes[next(ending for ending in endings if ending in suffixes)]
    upper, lower = guess * rates, guess * (1 - rates)
    guess = capital * upper / upper.sum() + (1 - capital) * lower / lower.sum()
    counts: Array = seen.get(word, 0) + GUESS_WEIGHT * guess
    counts /= counts.sum()
    return counts


def _write_classes(writer: TableWriter, shares: Array) -> None:
    tags = np.argsort(-shares, axis=1, kind="stable")[:, :TAGS_A_WORD]
    roots = np.rint(STEPS * np.sqrt(np.take_along_axis(shares, tags, axis=1)))
    rows = np.hstack([np.where(roots > 0, tags, 0), roots]).astype(np.uint8)
    classes, members = np.unique(rows, axis=0, return_inverse=True)
    writer.array("styles.classes", classes)
    writer.array("styles.members", members.ravel().astype(np.min_scalar_type(len(classes))))
