"""The label that a longer word ends in: "Bankpasswort", "Bank-PIN", "pankkisalasanani"."""

from collections.abc import Iterable

from models.spelling.lexicon import Lexicon
from models.text.tokens import LONGEST_WORD

DISTINCTIVE = 6  # letters; a shorter label ends words by chance, as "pin" ends "Chopin"
LEAST_MODIFIER = 4  # letters before a short label; with 3, "Jospin" and "Tippin" are PINs
TAIL = 2  # last letters, by which most words are ruled out at once

Phrase = tuple[str, ...]


class CompoundLabels:
    """Finds a label that is inflected, run together, or the last part of a compound."""

    def __init__(
        self,
        labels: Iterable[Phrase],
        weak_labels: Iterable[Phrase],
        endings: list[str],
        lexicon: Lexicon,
    ) -> None:
        self._lexicon = lexicon
        self._distinctive: dict[str, Phrase] = {}  # by each way to write one as a single word
        self._others = {"".join(label): label for label in weak_labels}
        for label in labels:
            for written in ("".join(label), "-".join(label)):
                if len(written) < DISTINCTIVE:
                    self._others[written] = label
                else:
                    self._distinctive |= {written + ending: label for ending in ["", *endings]}
        self._tails = {written[-TAIL:] for written in [*self._distinctive, *self._others]}

    def label_in(self, word: str) -> Phrase:
        """The longest label that a folded word ends in, or nothing."""
        if word[-TAIL:] not in self._tails:
            return ()
        for start in range(max(len(word) - LONGEST_WORD, 0), len(word) - 1):
            head = word[start:]
            if head in self._distinctive:
                return self._distinctive[head]
            if head in self._others and self._is_compound(word, word[:start]):
                return self._others[head]
        return ()

    def _is_compound(self, word: str, modifier: str) -> bool:
        """Whether a word is made of a `modifier` and a label, and does not merely end like one."""
        if not modifier or modifier.endswith("-"):
            return True
        is_word = len(modifier) >= LEAST_MODIFIER and not self._lexicon.is_unknown(modifier)
        return is_word and self._lexicon.is_unknown(word)
