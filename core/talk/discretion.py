"""Which messages may hold a secret, and so are neither kept nor offered."""

import re
from collections.abc import Container
from functools import cached_property

from core.learning.origins import FOREIGN, KEPT
from core.learning.sentences import DOUBTFUL, SentenceReader
from core.secrets.codes import Codes
from core.secrets.redaction import Redactor
from core.secrets.shapes import Shaper
from models.model import Model
from models.text.tokens import MASK, WORD, fold

LONGEST_WEAKLY_LABELLED = 3  # words before "That is the key", which mostly means something else
# In the roles of core/secrets/shapes.py: "That is my password", "Use it as the PIN", "My password".
_POINTS_BACK = re.compile(r"[ija][^\n.?]{0,4}[LMl](?![^\n.?]*[ij:=])|^[(dqf]*[oxN]?[LM][).]*$")


class Discretion:
    """Judges each message with the one before it, which may be the question that it answers."""

    def __init__(self, model: Model, redactor: Redactor, sentences: SentenceReader) -> None:
        self._model, self._redactor, self._sentences = model, redactor, sentences
        self.codes = Codes(model.language)

    def is_secret(self, previous: str, text: str, added: Container[str]) -> bool:
        """Whether a message may hold a secret. `added` are the user's own words, which are none."""
        before = f"{previous}\n"
        if self.codes.are_in(text) or self._has_hidden_word(before, text, "\n", added):
            return True
        # A word that the model lacks is a name in a sentence, but alone it may be a password.
        words = WORD.findall(fold(text))
        if words and all(self._model.lexicon.is_unknown(w) and w not in added for w in words):
            return True
        sentences = self._sentences.kept(before + text, FOREIGN * len(before) + KEPT * len(text))
        return any(DOUBTFUL in sentence.marks for sentence in sentences)

    def gives_away(self, previous: str, text: str, added: Container[str]) -> bool:
        """Whether a message shows that the one before it was a secret."""
        if text.endswith("?"):
            return False
        if self._has_hidden_word("", previous, f" {text}\n", added):
            return True
        pointer = _POINTS_BACK.search(self._shaper.shape(text).roles)
        is_short = len(previous.split()) <= LONGEST_WEAKLY_LABELLED
        return pointer is not None and (is_short or not pointer[0].endswith("l"))

    @cached_property
    def _shaper(self) -> Shaper:
        return Shaper(self._model)

    def _has_hidden_word(self, before: str, text: str, after: str, added: Container[str]) -> bool:
        redacted = self._redactor.redact(before + text + after)
        shown = redacted.text[len(before) : len(before) + len(text)]
        is_labelled = bool(re.search("[LM]", self._shaper.shape(before + text + after).roles))
        for chunk in re.finditer(r"\S+", text):
            bare = fold(chunk[0].strip(".,;:!?()"))
            is_innocent = bare in added or (self.codes.is_measure(bare) and not is_labelled)
            if MASK in shown[chunk.start() : chunk.end()] and not is_innocent:
                return True
        return not redacted.introduced.isdisjoint(WORD.findall(fold(text)))
