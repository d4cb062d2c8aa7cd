"""Words so surprising that they may be a secret which nothing introduced."""

from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile

from models.spelling.lexicon import Lexicon
from models.text.tokens import END, fold, is_word

# A word's bits are its surprisal after the word before it. These were set on held-out prose and
# on random draws of wallet words: they catch 97% of six-word draws, and 4% of ordinary words.
EXPECTED_BITS = 8.5  # a word with fewer breaks a run
ORDINARY_BITS = 11.0
MOST_BITS = 18.0  # so that one rare word cannot make a run alone
RUN_EXCESS = 14.0  # bits over the ordinary, in all, that make a run wildly improbable
LEAST_RUN = 3  # different words; one more, if they are in several sentences
LONGEST_ROW = 4  # words; a run breaks between two sentences that are longer
SUSPECT_BITS = 15.0  # beside talk of passwords, one such word is enough


def surprising(tokens: Sequence[str], suspects: set[int], lexicon: Lexicon) -> set[int]:
    """The places of the words in improbable runs, and of the unlikely ones among `suspects`."""
    found: set[int] = set()
    words = _bits(tokens, lexicon)
    for is_unexpected, group in groupby(words, lambda word: word[1] >= EXPECTED_BITS):
        if is_unexpected:
            run = dict(group)
            excess = sum(max(min(bits, MOST_BITS) - ORDINARY_BITS, 0) for bits in run.values())
            spans_sentences = END in tokens[min(run) : max(run)]
            different = len({fold(tokens[place]) for place in run})
            least = LEAST_RUN + 1 if spans_sentences else LEAST_RUN
            if different >= least and excess >= RUN_EXCESS:
                found.update(run)
            found.update(p for p in suspects.intersection(run) if run[p] >= SUSPECT_BITS)
    return found


def _bits(tokens: Sequence[str], lexicon: Lexicon) -> Iterator[tuple[int, float]]:
    """Each word's place and surprisal.

    Marks and numbers are passed over, so that a list of words is judged as a row would be.
    """
    last = ""
    words = 0  # in this sentence
    for place, token in enumerate(tokens):
        if is_word(token):
            word = fold(token)
            words += 1
            # An unknown word is most often a name, and waits in any case.
            is_unknown = lexicon.is_unknown(word)
            yield place, ORDINARY_BITS if is_unknown else lexicon.surprisal(last, word)
            last = word
        elif token == END:
            following = takewhile(END.__ne__, tokens[place + 1 : place + 4 * LONGEST_ROW])
            if words > LONGEST_ROW and sum(map(is_word, following)) > LONGEST_ROW:
                yield place, 0
                last = ""
            words = 0
