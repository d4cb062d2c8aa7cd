"""What the user has said, as it is kept in the store beside their words."""

import time
from typing import NamedTuple

from core.learning.store import WordStore

KEPT = 10_000  # messages; older ones are dropped


class Message(NamedTuple):
    text: str
    when: float


def read_history(store: WordStore) -> list[Message]:
    """Newest first."""
    store.version()
    sql = "SELECT text, said FROM messages ORDER BY id DESC"
    return (
        [Message(*row) for row in store.database.read(sql)] if store.has_table("messages") else []
    )


def keep_message(store: WordStore, text: str) -> None:
    with store.database.writing() as connection:
        row = (text.encode(errors="replace").decode(), time.time())
        last = connection.execute("INSERT INTO messages (text, said) VALUES (?, ?)", row).lastrowid
        connection.execute("DELETE FROM messages WHERE id <= ?", ((last or 0) - KEPT,))


def delete_message(store: WordStore, text: str) -> None:
    """Each time that it was said."""
    with store.database.writing() as connection:
        if connection.execute("DELETE FROM messages WHERE text = ?", (text,)).rowcount:
            store.database.scrub(connection)
