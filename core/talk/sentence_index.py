"""Tries that narrow many thousand sentences down to those that some letters could mean."""

import re
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping

import numpy as np
from pygtrie import CharTrie

from core.talk.word_index import WordIndex
from models.folder import Array
from models.text.sounds import unmarked
from models.text.tokens import fold

# Letters of a key that a trie holds. With whole sentences for keys it would have a node for nearly
# every letter of the history, and building it would hold up the start.
DEPTH = 4

_WORD = re.compile(r"\w+")
_AFTER_ELISION = re.compile(r"['’](\w{3,})")  # so that "eau" finds "l'eau"


def plain_words(text: str) -> str:
    """A text as it is searched: in lower case, without accents or marks, and singly spaced."""
    return " ".join(_WORD.findall(unmarked(fold(text))))


class SentenceIndex:
    """Numbers sentences, and files each by its start, by its words and by its initials.

    Texts that differ only in case, accents or marks are one sentence. A look-up gives candidates:
    the numbers of all the sentences that match, among some that do not.
    """

    def __init__(self, stem: Callable[[str], str]) -> None:
        self.by_word = WordIndex(stem)
        self.lengths = array("i")  # by number, in words
        self.words: list[str] = []  # by number, with a space before and after each word
        self.initials: list[str] = []  # by number
        self._numbers: dict[str, int] = {}  # by plain words
        self._by_start = _ShallowTrie()
        self._by_initials = _ShallowTrie()

    def __len__(self) -> int:
        return len(self.words)

    def add(self, texts: Iterable[str]) -> list[int]:
        """File the sentences that are new, and return the number of each text."""
        first_new = len(self)
        numbers = []
        for text in texts:
            plain = plain_words(text)
            if plain not in self._numbers:
                elided = plain_words(" ".join(_AFTER_ELISION.findall(text)))
                self.by_word.add(len(self), {*plain.split(), *elided.split()})
                self.lengths.append(plain.count(" ") + 1)
                self._numbers[plain] = len(self.words)
                self.words.append(f" {plain} ")
            numbers.append(self._numbers[plain])
        self._file_from(first_new)
        return numbers

    def number_of(self, text: str) -> int | None:
        """A sentence's number, if it has been filed."""
        return self._numbers.get(plain_words(text))

    def by_start(self, letters: str) -> Array:
        """The candidates for starting with some plain words, the last of which may be cut short."""
        return self._by_start.under(letters) if letters else np.arange(len(self))

    def by_initials(self, letters: str) -> Array:
        """The candidates for having these initials, if a word may be skipped between any two."""
        return self._by_initials.under(letters[:2])

    def _file_from(self, first: int) -> None:
        starts: dict[str, list[int]] = defaultdict(list)
        pairs: dict[str, list[int]] = defaultdict(list)
        for number, spaced in enumerate(self.words[first:], first):
            starts[spaced[1 : 1 + DEPTH]].append(number)
            initials = "".join([word[0] for word in spaced.split()])
            self.initials.append(initials)
            for second in set(initials[1:3]):  # the second word's, or with that skipped the third's
                pairs[initials[0] + second].append(number)
        self._by_start.add(starts)
        self._by_initials.add(pairs)


class _ShallowTrie:
    """Numbers, filed under keys of at most DEPTH letters."""

    def __init__(self) -> None:
        self._trie = CharTrie()

    def add(self, numbers_by_key: Mapping[str, list[int]]) -> None:
        for key, numbers in numbers_by_key.items():
            self._trie.setdefault(key, array("i")).fromlist(numbers)

    def under(self, prefix: str) -> Array:
        """The numbers under every key that starts with the first DEPTH letters of a prefix."""
        key = prefix[:DEPTH]
        filed = self._trie.itervalues(key) if self._trie.has_node(key) else ()
        return np.frombuffer(b"".join(filed), np.intc)
