"""The user's learnt and blocked words."""

import sqlite3
from collections.abc import Iterable, Sequence
from pathlib import Path

from core.learning.database import Database
from core.learning.lesson import Lesson, Sentence
from models.spelling.lexicon import Lexicon
from models.vocabulary import AFTER_ALL

MOST_FOLLOWERS = 60  # read for one history
MOST_COMPLETIONS = 12
SCANNED_COMPLETIONS = 200  # so that a short prefix costs little in a huge store
TOTAL = ""  # the word under which a history's uses are summed


class WordStore:
    def __init__(self, path: Path, *, writable: bool = False, patient: bool = False) -> None:
        self.database = Database(path, writable, patient)

    def version(self) -> object:
        return self.database.version()

    def blocked(self) -> list[str] | None:
        """None if they cannot be read just now, which must not unblock them."""
        rows = self.database.read("SELECT group_concat(word, ' ') FROM blocked")
        return (rows[0][0] or "").split() if rows else None

    def most_used(self, count: int) -> list[tuple[str, int]]:
        sql = "SELECT word, uses FROM words WHERE uses >= needs ORDER BY uses DESC, word LIMIT ?"
        return self.database.read(sql, count)

    def novel_words(self, prefix: str, most_uses: int) -> list[tuple[str, int]]:
        return self.database.read(
            f"""SELECT * FROM (SELECT word, uses FROM words INDEXED BY novel_words
                               WHERE novel AND uses >= needs AND word >= ? AND word < ?
                               LIMIT {SCANNED_COMPLETIONS})
                WHERE uses <= ? ORDER BY uses DESC, word LIMIT {MOST_COMPLETIONS}""",
            *(prefix, prefix + AFTER_ALL, most_uses),
        )

    def followers(self, history: Sequence[str]) -> tuple[int, list[tuple[str, int]]]:
        """How often a history was used, and the tokens that most often followed it."""
        ready = "(word < 'a' OR (SELECT uses >= needs FROM words w WHERE w.word = n.word))"
        sql = f"SELECT word, uses FROM ngrams n WHERE context = ? AND {ready}"
        context, limit = " ".join(history), f"LIMIT {MOST_FOLLOWERS}"
        rows = dict(self.database.read(f"{sql} ORDER BY word {limit}", context))
        if len(rows) == MOST_FOLLOWERS:
            repeated = self.database.read(f"{sql} AND uses > 1 ORDER BY uses DESC {limit}", context)
            rows = dict(repeated) if len(repeated) == MOST_FOLLOWERS else rows | dict(repeated)
        total = rows.pop(TOTAL, 0)
        return max(total, sum(rows.values())), list(rows.items())

    def form(self, word: str) -> str | None:
        """The user's spelling of a word that they mostly write with capitals."""
        sql = "SELECT form FROM words WHERE word = ? AND 2 * capitals > uses AND uses > 1"
        return next((form for (form,) in self.database.read(sql, word)), None)

    def listing(self) -> list[tuple[str, int, int]]:
        """Each word with its uses, and the uses that it needs to be offered."""
        return self.database.read("""SELECT iif(2 * capitals > uses, form, word), uses, needs
                                     FROM words ORDER BY uses DESC, word""")

    def learn(self, lesson: Lesson, lexicon: Lexicon) -> None:
        with self.database.writing() as connection:
            _apply(connection, lesson, lexicon)

    def learn_new(self, sentences: Iterable[Sentence], lexicon: Lexicon) -> int:
        """Learn the sentences that were never learnt before, and return their words' number."""
        lesson = Lesson()
        with self.database.writing() as connection:
            for sentence in sentences:
                sql = "INSERT OR IGNORE INTO sentences VALUES (?)"
                if connection.execute(sql, (sentence.digest,)).rowcount:
                    lesson.add_sentence(sentence)
            _apply(connection, lesson, lexicon)
        return lesson.words.total()

    def forget(self, words: Iterable[str] | None) -> int:
        """Erase words, or with None everything but the blocked. Returns how many were there."""
        with self.database.writing() as connection:
            count = connection.execute("SELECT count(*) FROM words").fetchone()[0]
            if words is None:
                for table in ("words", "ngrams", "sentences"):
                    connection.execute(f"DELETE FROM {table}")
            for form in (word + ending for word in words or () for ending in ("", "'s")):
                connection.execute("DELETE FROM words WHERE word = ?", (form,))
                connection.execute(
                    "DELETE FROM ngrams WHERE word = ? OR instr(' ' || context || ' ', ?)",
                    (form, f" {form} "),
                )
            forgotten: int = count - connection.execute("SELECT count(*) FROM words").fetchone()[0]
            connection.commit()
            connection.execute("VACUUM")  # an index's inner pages may still hold a copy
        return forgotten

    def set_blocked(self, words: Iterable[str], blocked: bool) -> None:
        add, remove = (
            "INSERT OR IGNORE INTO blocked VALUES (?)",
            "DELETE FROM blocked WHERE word = ?",
        )
        with self.database.writing() as connection:
            connection.executemany(add if blocked else remove, ((word,) for word in words))


def _apply(connection: sqlite3.Connection, lesson: Lesson, lexicon: Lexicon) -> None:
    connection.executemany(
        """INSERT INTO words VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
           form = iif(excluded.capitals > 0, excluded.form, form), uses = uses + excluded.uses,
           capitals = capitals + excluded.capitals, needs = min(needs, excluded.needs)""",
        lesson.word_rows(lexicon),
    )
    ngrams = lesson.ngrams.copy()
    for (context, _), uses in lesson.ngrams.items():
        ngrams[context, TOTAL] += uses
    connection.executemany(
        "INSERT INTO ngrams VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET uses = uses + excluded.uses",
        ((*key, uses) for key, uses in sorted(ngrams.items())),
    )
    connection.executemany(
        "DELETE FROM words WHERE word = ? AND uses <= 0",
        ((word,) for word, uses in lesson.words.items() if uses <= 0),
    )
    connection.executemany(
        "DELETE FROM ngrams WHERE context = ? AND word = ? AND uses <= 0",
        (key for key, uses in ngrams.items() if uses <= 0),
    )
    connection.executemany(
        "INSERT OR IGNORE INTO sentences VALUES (?)", ((digest,) for digest in lesson.digests)
    )
