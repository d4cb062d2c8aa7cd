"""Which messages may hold a secret, and so are neither kept nor offered."""

import re
from collections.abc import Container
from functools import cached_property
from itertools import groupby

from core.learning.origins import FOREIGN, KEPT
from core.learning.sentence_reader import DOUBTFUL, Sentence, SentenceReader
from core.secrets.codes import Codes
from core.secrets.redaction import Redactor
from core.secrets.shapes import COMMON_RATE, Shaper
from core.secrets.surprises import LEAST_RUN
from models.model import Model
from models.text.tokens import MASK, WORD, fold, is_word

LONGEST_WEAKLY_LABELLED = 3  # words before "That is the key", which mostly means something else
# In the roles that core/secrets/introducers.py explains: "is" or "as", and soon a label that gets
# no value ("That is my password", "Use it as the PIN"); or a label all alone ("My password").
_POINTS_BACK = re.compile(r"[ija][^\n.?]{0,4}[LMl](?![^\n.?]*[ij:=])|^[(dqf]*[oxN]?[LM][).]*$")


class Discretion:
    """Judges each message with the one before it, which may be the question that it answers."""

    def __init__(self, model: Model, redactor: Redactor, sentences: SentenceReader) -> None:
        self._model = model
        self._lexicon = model.lexicon
        self._redactor = redactor
        self._sentences = sentences
        self.codes = Codes(model.language)

    def is_secret(self, previous: str, text: str, added: Container[str]) -> bool:
        """Whether a message may hold a secret. `added` are the user's own words, which are none."""
        before = f"{previous}\n"
        if self.codes.are_in(text) or self._hidden_starts(before, text, "\n", added):
            return True
        # A word that the model lacks is a name in a sentence, but alone it may be a password.
        words = WORD.findall(fold(text))
        if words and all(self._lexicon.is_unknown(w) and w not in added for w in words):
            return True
        sentences = self._sentences.kept(before + text, FOREIGN * len(before) + KEPT * len(text))
        return any(map(self._is_improbable, sentences))

    def without_secrets(self, previous: str, text: str, added: Container[str]) -> str:
        """A half-written message as it may rest on disk: up to its first hidden word or code."""
        starts = [start for start, _ in self.codes.spans(text)]
        starts += self._hidden_starts(f"{previous}\n", text, "\n", added)
        return text[: min(starts)] if starts else text

    def gives_away(self, previous: str, text: str, added: Container[str]) -> bool:
        """Whether a message shows that the one before it was a secret."""
        if text.endswith("?"):
            return False
        if self._hidden_starts("", previous, f" {text}\n", added):
            return True
        pointer = _POINTS_BACK.search(self._shaper.shape(text).roles)
        is_short = len(previous.split()) <= LONGEST_WEAKLY_LABELLED
        return pointer is not None and (is_short or not pointer[0].endswith("l"))

    @cached_property
    def _shaper(self) -> Shaper:
        return Shaper(self._model)

    def _is_improbable(self, sentence: Sentence) -> bool:
        """Whether it has a row of unlikely nouns, as a passphrase does, or one beside a label."""
        doubtful = [mark == DOUBTFUL for mark in sentence.marks]
        if 0 < doubtful.count(True) < LEAST_RUN:
            return True
        is_odd = (
            is_doubtful and self._lexicon.rate(fold(token)) < COMMON_RATE
            for token, is_doubtful in zip(sentence.tokens, doubtful, strict=True)
            if is_word(token)
        )
        return any(odd and len(list(run)) >= LEAST_RUN for odd, run in groupby(is_odd))

    def _hidden_starts(
        self, before: str, text: str, after: str, added: Container[str]
    ) -> list[int]:
        """Where the words of a text start that the redactor hides, but for innocent ones."""
        whole = before + text + after
        redacted = self._redactor.redact(whole)
        shown = redacted.text[len(before) : len(before) + len(text)]
        if MASK not in shown and not redacted.introduced:
            return []
        is_labelled = bool(re.search("[LM]", self._shaper.shape(whole).roles))
        starts = []
        for chunk in re.finditer(r"\S+", text):
            bare = fold(chunk[0].strip(".,;:!?()"))
            is_hidden = MASK in shown[chunk.start() : chunk.end()] or bare in redacted.introduced
            if is_hidden and bare not in added and (is_labelled or not self.codes.is_term(bare)):
                starts.append(chunk.start())
        return starts
