"""The neural model's tokens, and how they spell words."""

from bisect import bisect_left
from functools import lru_cache
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from models.folder import Array
from models.large_model.decoder import TokenIds
from models.text.tokens import WORD, fold
from models.vocabulary import AFTER_ALL, Vocabulary

BATCH = 5000


class WordPieces:
    """The model's tokenizer, with the text of each token."""

    def __init__(self, tokenizer_file: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(tokenizer_file)).compile()
        self.texts = [
            self._tokenizer.decode([token]) for token in range(self._tokenizer.get_vocab_size())
        ]
        folded = [fold(text) for text in self.texts]
        # Whether each token, after letters, carries the word on.
        self.continues = np.array([bool(WORD.fullmatch("a" + text)) for text in folded])
        self._order = np.array(sorted(range(len(folded)), key=folded.__getitem__))
        self._sorted = [folded[token] for token in self._order]
        self.first_token = lru_cache(maxsize=5000)(lambda text: self.encode(text)[0])

    def encode(self, text: str) -> TokenIds:
        """A text's tokens, with no special ones."""
        # A user's "<|endoftext|>" is text like any other.
        text = text.encode(errors="replace").decode()  # JSON can carry half a surrogate pair
        encoded = self._tokenizer.encode(text, add_special_tokens=False, encode_special_tokens=True)
        return tuple(encoded.ids)

    def agreeing_with(self, text: str) -> Array:
        """The tokens, in any case, that start with a folded text, or that it starts with."""
        spans = [(text[:n], text[:n] + "\0") for n in range(1, len(text))]
        spans.append((text, text + AFTER_ALL))
        places = ((bisect_left(self._sorted, a), bisect_left(self._sorted, b)) for a, b in spans)
        return np.concatenate([self._order[first:end] for first, end in places])

    def first_tokens(self, vocabulary: Vocabulary) -> Array:
        """Each word's first token: without and with a space, in lower case and with a capital."""
        forms = [vocabulary.usual_form(word) for word in vocabulary.words]
        spellings = [
            space + text
            for space in ("", " ")
            for texts in zip(*map(both_cases, forms), strict=True)
            for text in texts
        ]
        firsts = [
            encoded.ids[0]
            for start in range(0, len(spellings), BATCH)
            for encoded in self._tokenizer.encode_batch(
                spellings[start : start + BATCH], add_special_tokens=False
            )
        ]
        return np.array(firsts, np.uint32).reshape(2, 2, -1)


def both_cases(form: str) -> tuple[str, str]:
    """A word starting in lower case, and with a capital: `us`, `Us`; `nasa`, `NASA`."""
    if form[0].isupper():
        return form.lower(), form
    return form, form[0].upper() + form[1:]
