"""A session as talk mode uses it: a message at a time, with what was said before as context."""

import time
from functools import partial

from core.learning.origins import KEPT
from core.learning.sentences import DOUBTFUL
from core.reading.blocks import BlockReader
from core.reading.context import Passage
from core.reading.document import Document
from core.session import Session
from core.talk.bank import Groups
from core.talk.finder import Finder
from core.talk.history import Message, delete_message, keep_message, read_history
from core.word import Offer
from models.text.tokens import MASK, WORD, fold

SAME_CONVERSATION = 3600  # seconds, within which stored messages are context for a new start
LONGEST_CONTEXT = 8000  # characters; then half is dropped, so that its start seldom moves
SENTENCES = 3  # on offer


class Conversation:
    def __init__(self, session: Session, bank: Groups) -> None:
        self._session, self.bank, self._words = session, bank, session.engine.your_words
        self._reader = BlockReader(session.engine.model, session.engine.redactor)
        self.history = read_history(self._words.store) if self._words.store else []  # newest first
        self._unkept: set[str] = set()  # on the screen, and nowhere else
        self._finder = Finder([each.text for each in self.history], bank)
        recent = [m.text for m in self.history[:50] if time.time() - m.when < SAME_CONVERSATION]
        session.earlier = "".join(f"{text}\n" for text in reversed(recent))

    def sentences(self, offer: Offer) -> list[str]:
        filters = offer.ranker.filters

        def allows(text: str) -> bool:
            words = WORD.findall(fold(text))
            return not any(filters.blocks(word) or filters.censors(word) for word in words)

        typed = offer.place.text + " " * offer.place.space_owed
        return self._finder.find(typed, SENTENCES, allows)

    def say(self, text: str, origins: bytearray) -> None:
        """Note a message that has been spoken, and learn it."""
        session, message = self._session, " ".join(text.split())
        session.learn_spoken(text, origins, 0, len(text))
        earlier, store = session.earlier, self._words.store
        session.earlier += f"{message}\n"
        if len(session.earlier) > LONGEST_CONTEXT:
            session.earlier = session.earlier[-LONGEST_CONTEXT // 2 :].partition("\n")[2]
        # The message before may only now turn out to have been a secret.
        for last in earlier.splitlines()[-1:]:
            if not message.endswith("?") and self._is_hidden("", last, message):
                self._let_go(last)
        self.history.insert(0, Message(message, time.time()))
        if (
            session.policy.private
            or self._has_secret(earlier, message)
            or (message in self._unkept and KEPT not in origins)
        ):
            self._unkept.add(message)
        elif store:
            self._unkept.discard(message)
            self._words.write(partial(keep_message, store, message))
        self._index_soon()

    def is_unkept(self, text: str) -> bool:
        """Whether a message was private or held a secret, which saying it again does not change."""
        return text in self._unkept

    def delete(self, text: str) -> None:
        self.history = [each for each in self.history if each.text != text]
        lines = self._session.earlier.splitlines(keepends=True)
        self._session.earlier = "".join(line for line in lines if line != f"{text}\n")
        self._let_go(text)
        self._finder = self._new_finder()

    def _let_go(self, text: str) -> None:
        self._unkept.add(text)
        if store := self._words.store:
            self._words.write(partial(delete_message, store, text))

    def _index_soon(self) -> None:
        """In the background, since a long history would hold up a key."""
        self._words.write(lambda: setattr(self, "_finder", self._new_finder()))

    def _new_finder(self) -> Finder:
        return Finder([m.text for m in self.history if m.text not in self._unkept], self.bank)

    def _is_hidden(self, before: str, text: str, after: str = "") -> bool:
        added, language = self._words.entries().added, self._session.engine.model.language
        document = Document(Passage(f"{before}{text} {after}\n"), self._reader, language)
        seen = document.last_text(len(text) + len(after) + 2).split()
        chunks = zip(text.split(), seen, strict=False)
        return any(
            MASK in shown and fold(chunk.strip(".,!?")) not in added for chunk, shown in chunks
        )

    def _has_secret(self, before: str, text: str) -> bool:
        """A word that the model lacks is a name in a sentence, but alone it may be a password."""
        model, words = self._session.engine.model, WORD.findall(fold(text))
        is_strange = all(
            model.lexicon.is_unknown(w) and w not in self._words.entries().added for w in words
        )
        sentences = self._session.engine.sentences.whole(text)
        is_surprising = any(DOUBTFUL in each.marks for each in sentences)
        return (is_strange and bool(words)) or is_surprising or self._is_hidden(before, text)
