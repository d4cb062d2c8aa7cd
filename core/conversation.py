"""A session as talk mode uses it: a message at a time, with what was said before as context."""

import re
import time
from collections.abc import Sequence
from functools import partial
from itertools import filterfalse
from math import prod

from core.learner import learn_corrections
from core.learning.origins import KEPT, PRIVATE, TYPED, kept_spans
from core.learning.store import WordStore
from core.offer import Offer
from core.session import Session
from core.speech.utterance import Delivery
from core.talk.bank import Groups, urgent_phrases
from core.talk.discretion import Discretion
from core.talk.finder import Finder, Recalled
from core.talk.history import Message, delete_message, keep_delivery, keep_message, read_history
from core.talk.places import SENTENCES, with_fixed_places
from core.talk.sentence_index import plain_words
from models.text.sentences import sentence_at
from models.text.tokens import WORD, fold

SAME_CONVERSATION = 3600  # seconds, within which stored messages are context for a new start
MOST_RESTORED = 50  # of those messages
LONGEST_CONTEXT = 8000  # characters; then half is dropped, so that its start seldom moves
IN_CONTEXT = 5  # times as likely as anywhere, for a word of a message
MOST_WEIGHED = 8  # words


class Conversation:
    """The messages that have been said in one language, and the sentences to offer from them.

    Only the thread that handles keys may call it, but for `note_delivery`.
    """

    def __init__(self, session: Session, bank: Groups) -> None:
        workspace = session.workspace
        self.language = session.model.language
        engine = workspace.engine(self.language.code)
        self.bank = bank
        self._session = session
        self._words = engine.words
        self._lexicon = engine.model.lexicon
        self._writes = workspace.writes
        self._sentence_reader = engine.sentences
        self._discretion = Discretion(engine.model, engine.redactor, engine.sentences)
        self.history: list[Message] = []  # newest first
        self._context: list[Message] = []  # oldest first
        self._unwritten: set[Message] = set()  # on their way to the store
        self._forgettings: int | None = None
        if not self.refresh():
            self._build_finder()

    @property
    def messages(self) -> list[Message]:
        """The history without its quick replies."""
        return [each for each in self.history if not each.is_reply]

    def refresh(self) -> bool:
        """Follow `words forget`, and say whether the history was read again."""
        store = self._words.store
        if not store:
            return False
        store.version()
        forgettings = store.forgettings()
        if forgettings in (None, self._forgettings) or not self._read_history(store):
            return False
        self._forgettings = forgettings
        return True

    def earlier(self) -> str:
        """The messages that the session may read as context: none that must not come back."""
        return "".join(
            f"{each.text}\n"
            for each in self._context
            if not each.is_secret and (self._is_private or not each.is_private)
        )

    def sentences(self, offer: Offer, pinned: Sequence[str] = ()) -> list[Recalled]:
        """The whole sentences to offer, for the message and for the sentence in progress."""
        text = offer.place.text
        whole = self._find(offer, 0)
        if not text.strip():
            urgent = list(filter(offer.allows, urgent_phrases(self.language, self.bank)))
            return with_fixed_places(whole, list(filter(offer.allows, self.pinned(pinned))), urgent)
        start = sentence_at(text, len(text), self.language.tokenizer)[0]
        if not text[:start].strip():
            return whole
        # What would replace several sentences must keep their words.
        found = [each for each in whole if plain_words(each.text).startswith(plain_words(text))]
        found += self._find(offer, start)
        return sorted(found, key=lambda each: -each.probability)[:SENTENCES]

    def pinned(self, phrases: Sequence[str]) -> list[str]:
        """Those of the user's pinned phrases that are in this language's bank."""
        return [each for each in phrases if any(each in group for group in self.bank.values())]

    def use_bank(self, bank: Groups) -> None:
        """Offer the phrases of a bank that has changed."""
        self.bank = bank
        self._build_finder()

    def add(self, text: str, origins: bytes) -> Message:
        """Put a message in the history. Unless it is private or a secret, keep it and learn it."""
        text, origins = _on_one_line(text, origins)
        added = self._words.lists().added
        previous = self._context[-1] if self._context else None
        message = Message(
            text,
            time.time(),
            is_private=self._is_private or PRIVATE in origins,
            is_secret=self._discretion.is_secret(previous.text if previous else "", text, added),
        )
        if previous and self._discretion.gives_away(previous.text, text, added):
            if previous.is_kept:
                self._finder.remove(previous.text, only_latest=True)
            previous.is_secret = True
            self._erase(previous.text, previous.when)
        self.history.insert(0, message)
        self._context.append(message)
        self._shorten_context()
        if message.is_kept:
            self._finder.add(text)
        self._follow_last()
        if message.is_kept and self._words.store:
            self._unwritten.add(message)
            self._writes.add(partial(self._keep, message, origins.replace(TYPED, KEPT)))
            learn_corrections(self._session, text)
        return message

    def without_secrets(self, draft: str) -> str:
        """As much of a half-written message as may rest on disk."""
        previous = self._context[-1].text if self._context else ""
        return self._discretion.without_secrets(previous, draft, self._words.lists().added)

    def add_reply(self, text: str) -> Message:
        """Show a quick reply or a repeat in the history. It is not kept."""
        self.history.insert(0, Message(text, time.time(), is_reply=True))
        return self.history[0]

    def note_delivery(self, message: Message, delivery: Delivery) -> None:
        """Record what has become of a message. Any thread may."""
        message.delivery = delivery
        if delivery.is_final and message.is_kept and self._words.store:
            self._writes.add(partial(keep_delivery, self._words.store, message))

    def is_unkept(self, text: str) -> bool:
        """Whether a message was private or held a secret, which saying it again does not change."""
        return any(each.text == text and not each.is_kept for each in self.messages)

    def delete(self, text: str) -> None:
        """Remove a message, each time that it was said, with all that it taught."""
        self.history = [each for each in self.history if each.text != text]
        self._context = [each for each in self._context if each.text != text]
        self._finder.remove(text)
        self._follow_last()
        self._erase(text)

    @property
    def _is_private(self) -> bool:
        return self._session.policy.private

    def _find(self, offer: Offer, start: int) -> list[Recalled]:
        typed = offer.place.text[start:] + (" " if offer.place.space_owed else "")
        found = self._finder.find(typed, SENTENCES, offer.allows, self._chance_as_new(offer, start))
        return [each._replace(start=start) for each in found]

    def _follow_last(self) -> None:
        last = self._context[-1] if self._context else None
        self._finder.follow(last.text if last and last.is_kept else "")

    def _chance_as_new(self, offer: Offer, start: int) -> float:
        """Roughly, the chance that a new sentence starts with what has been typed."""
        rate, typed = self._lexicon.rate, offer.place.text[start:].removesuffix(offer.prefix)
        words = WORD.findall(fold(typed))[:MOST_WEIGHED]
        return prod(min(IN_CONTEXT * rate(word), 1) for word in words) * offer.prefix_probability()

    def _erase(self, text: str, when: float | None = None) -> None:
        if store := self._words.store:
            self._writes.add(partial(delete_message, store, self._sentence_reader, text, when))

    def _keep(self, message: Message, origins: bytes) -> None:
        assert self._words.store
        keep_message(self._words.store, self._sentence_reader, message, kept_spans(origins))
        self._unwritten.discard(message)

    def _read_history(self, store: WordStore) -> bool:
        """Take the history from the store, and say whether it could be read.

        After a forgetting, what was never stored goes too, since it may hold that text.
        """
        is_first = self._forgettings is None
        unstored = [each for each in self.history if is_first or each in self._unwritten]
        stored = read_history(store)
        if stored is None:
            return False
        known = {(each.text, each.when): each for each in self.history}
        merged = [*unstored, *(known.get((each.text, each.when), each) for each in stored)]
        self.history = list(dict.fromkeys(merged))
        since = time.time() - SAME_CONVERSATION
        self._context = [
            each for each in reversed(self.messages[:MOST_RESTORED]) if each.when > since
        ]
        self._build_finder()
        return True

    def _build_finder(self) -> None:
        """Leave out any message with a code in it, which an older store may have kept."""
        kept = (each.text for each in self.history if each.is_kept)
        texts = filterfalse(self._discretion.codes.are_in, kept)
        self._finder = Finder(texts, self.bank, self.language)
        self._follow_last()

    def _shorten_context(self) -> None:
        if sum(len(each.text) + 1 for each in self._context) > LONGEST_CONTEXT:
            while sum(len(each.text) + 1 for each in self._context[:-1]) > LONGEST_CONTEXT // 2:
                del self._context[0]


def _on_one_line(text: str, origins: bytes) -> tuple[str, bytes]:
    """A message with single spaces between its words, and its origins to match."""
    chunks = list(re.finditer(r"\S+", text))
    line = " ".join(chunk[0] for chunk in chunks).encode(errors="replace").decode()
    return line, TYPED.join(origins[chunk.start() : chunk.end()] for chunk in chunks)
