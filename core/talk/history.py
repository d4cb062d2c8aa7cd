"""What the user has said, as it is kept in the store beside their words.

A message is stored together with what it teaches, so that deleting it can take all of that back.
"""

import json
import sqlite3
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from core.learning.lesson import Lesson
from core.learning.origins import origins_with
from core.learning.sentence_reader import ORDERS, Sentence, SentenceReader
from core.learning.store import WordStore
from core.learning.store_writer import StoreWriter
from core.speech.utterance import Delivery
from models.text.line_ends import Span
from models.text.tokens import END, WORD, fold

MOST_KEPT = 10_000  # messages; older ones are dropped


@dataclass(eq=False)
class Message:
    """One line of the history."""

    text: str
    when: float
    delivery: Delivery = Delivery.WAITING
    is_reply: bool = False  # a quick reply or a repeat, which is only shown
    is_private: bool = False  # it was written in private mode
    is_secret: bool = False  # it may hold a secret

    @property
    def is_kept(self) -> bool:
        """Whether it is stored and offered again. Otherwise it is on the screen alone."""
        return not (self.is_reply or self.is_private or self.is_secret)


class _StoredMessage(NamedTuple):
    id: int
    text: str
    said: float
    taught: str | None  # the spans that were learnt, as JSON; None before version 5


def read_history(store: WordStore) -> list[Message] | None:
    """The stored messages, newest first; or None while the store cannot be read."""
    store.version()
    columns = [name for _, name, *_ in store.database.read("PRAGMA table_info(messages)")]
    if not columns:
        return [] if store.is_readable() else None
    delivery = "delivery" if "delivery" in columns else f"'{Delivery.SPOKEN}'"
    sql = f"SELECT text, said, {delivery} FROM messages ORDER BY id DESC"
    return [Message(text, when, _ended(stored)) for text, when, stored in store.database.read(sql)]


def keep_message(
    store: WordStore, reader: SentenceReader, message: Message, typed: list[Span]
) -> None:
    """Store a message, and learn the parts of it that were typed."""
    sentences = Counter(_sentences(reader, message.text, typed))
    with store.database.writing() as connection:
        added = connection.execute(
            "INSERT INTO messages (text, said, delivery, taught) VALUES (?, ?, ?, ?)",
            (message.text, message.when, message.delivery, json.dumps(typed)),
        )
        oldest_dropped = (added.lastrowid or 0) - MOST_KEPT
        connection.execute("DELETE FROM messages WHERE id <= ?", (oldest_dropped,))
        StoreWriter(connection).learn(Lesson(sentences, reader.lexicon))


def keep_delivery(store: WordStore, message: Message) -> None:
    """Store what has become of a message."""
    with store.database.writing() as connection:
        connection.execute(
            "UPDATE messages SET delivery = ? WHERE said = ? AND text = ?",
            (message.delivery, message.when, message.text),
        )


def delete_message(
    store: WordStore, reader: SentenceReader, text: str, when: float | None = None
) -> None:
    """Erase a message from the store and from any damaged one: as said then, or every time."""

    def is_gone(message: Message) -> bool:
        return message.text == text and when in (None, message.when)

    with store.database.writing() as connection:
        if erase_messages(connection, lambda: reader, is_gone):
            store.database.scrub(connection)
    for copy in store.database.damaged_copies():
        if text.encode() in copy.read_bytes():
            copy.unlink()


def erase_messages(
    connection: sqlite3.Connection,
    open_reader: Callable[[], SentenceReader | None],
    is_gone: Callable[[Message], bool],
) -> int:
    """Delete the messages that pass a test, take back what they taught, and count them."""
    stored = connection.execute("SELECT id, text, said, taught FROM messages").fetchall()
    rows = [
        row for row in map(_StoredMessage._make, stored) if is_gone(Message(row.text, row.said))
    ]
    connection.executemany("DELETE FROM messages WHERE id = ?", [(row.id,) for row in rows])
    reader = open_reader() if rows else None
    if reader is None:
        return len(rows)
    taught: Counter[Sentence] = Counter()
    joined: list[Sentence] = []
    for row in rows:
        typed = json.loads(row.taught) if row.taught else [(0, len(row.text))]
        sentences = _sentences(reader, row.text, typed)
        taught.subtract(sentences)
        if row.taught is None:
            joined += sentences
    writer = StoreWriter(connection)
    writer.learn(Lesson(taught, reader.lexicon))
    if joined:
        writer.erase_ngrams(_crossing_into(joined))
    words = {word for row in rows for word in WORD.findall(fold(row.text))}
    connection.executemany("DELETE FROM slips WHERE word = ?", zip(words))
    return len(rows)


def _sentences(reader: SentenceReader, text: str, typed: list[Span]) -> list[Sentence]:
    return list(reader.kept(text, bytes(origins_with(typed, len(text)))))


def _crossing_into(sentences: list[Sentence]) -> Callable[[list[str]], bool]:
    """Return a test for the n-grams that join these sentences to others.

    Version 4 of the store has them between one message and the next.
    """
    folded = [tuple(map(fold, sentence.tokens[:-1])) for sentence in sentences]
    starts = {tokens[:length] for tokens in folded for length in range(1, ORDERS)}
    ends = {tokens[-length:] for tokens in folded for length in range(1, ORDERS)}

    def is_crossing(tokens: list[str]) -> bool:
        gaps = (place for place in range(1, len(tokens) - 1) if tokens[place] == END)
        return any(
            tuple(tokens[:gap]) in ends or tuple(tokens[gap + 1 :]) in starts for gap in gaps
        )

    return is_crossing


def _ended(stored: str) -> Delivery:
    """A stored delivery as a final one: a message that a crash left in the queue has failed."""
    delivery = Delivery(stored)
    return delivery if delivery.is_final else Delivery.FAILED
