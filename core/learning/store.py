"""The user's learnt and blocked words."""

import json
import os
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from core.learning.database import Database
from core.learning.lesson import Lesson
from core.learning.sentence_reader import Sentence
from core.learning.store_writer import ADDED_NEEDS, TOTAL, StoreWriter, digest
from models.errors import ForewordError
from models.spelling.lexicon import Lexicon
from models.text.lazy_patterns import lazy_regex
from models.text.line_ends import Span
from models.text.tokens import LETTERS, LONGEST_WORD, fold
from models.vocabulary import AFTER_ALL

MOST_FOLLOWERS = 60  # read for one history
MOST_COMPLETIONS = 12
SCANNED_COMPLETIONS = 200  # so that a short prefix costs little in a huge store

_ONE_WORD = lazy_regex(rf"(?=.*{LETTERS})(?:{LETTERS}|\d)++(?:[-'’_./+&](?:{LETTERS}|\d)++)*")


def is_one_word(text: str) -> bool:
    """Whether a text is a word as a user may add or block it: `Priyanka`, `B12`, `Co-codamol`."""
    return len(text) <= LONGEST_WORD and bool(_ONE_WORD.fullmatch(text))


def checked_word(text: str) -> str:
    """Return such a word, or raise an error."""
    if not is_one_word(text):
        raise ForewordError(f"“{text}” is not one word of up to {LONGEST_WORD} letters and digits")
    return text


class SavedDocument(NamedTuple):
    """A document as it was saved, with the spans of it that have been learnt."""

    path: Path
    text: str
    taught: list[Span]
    former_path: Path | None


class ListedWord(NamedTuple):
    """A stored word, as the user mostly writes it."""

    form: str
    uses: int
    needs: int  # uses, to be offered


class WordStore:
    """The words and n-grams that have been learnt in one language, and the blocked words."""

    def __init__(self, path: Path, *, writable: bool = False, patient: bool = False) -> None:
        self.database = Database(path, writable=writable, patient=patient)
        self.last_version: object = None
        self._forms = lru_cache(maxsize=5000)(self._read_form)

    def report_to(self, listener: Callable[[str], object]) -> None:
        """Have trouble with the file told to a function. It is never the end of the program."""
        self.database.report_to(listener)

    def version(self) -> object:
        """A value that changes whenever the stored words do."""
        self.last_version = self.database.version()
        return self.last_version

    def blocked(self) -> list[str] | None:
        """The blocked words; or None if they cannot be read now, which must not unblock them."""
        rows = self.database.read("SELECT group_concat(word, ' ') FROM blocked")
        return (rows[0][0] or "").split() if rows else None

    def most_used(self, count: int) -> list[tuple[str, int]]:
        """So many of the words that may be offered, with their uses, the most used first."""
        sql = "SELECT word, uses FROM words WHERE uses >= needs ORDER BY uses DESC, word LIMIT ?"
        return [row for row in self.database.read(sql, count) if row[1]]

    def added(self) -> list[str]:
        """The words that the user added, as they wrote them."""
        rows = self.database.read(f"SELECT form FROM words WHERE needs = {ADDED_NEEDS}")
        return [form for (form,) in rows]

    def names(self) -> dict[str, int]:
        """The folded words that the user has written where only a name can stand, and how often."""
        return dict(self.database.read("SELECT * FROM names") if self.has_table("names") else [])

    def novel_words(self, prefix: str, most_uses: int) -> list[tuple[str, int]]:
        """Learnt words that the model lacks, with their uses, by a prefix and up to `most_uses`."""
        return self.database.read(
            f"""SELECT * FROM (SELECT word, uses FROM words INDEXED BY novel_words
                               WHERE novel AND uses >= needs AND word >= ? AND word < ?
                               LIMIT {SCANNED_COMPLETIONS})
                WHERE uses BETWEEN 1 AND ? ORDER BY uses DESC, word LIMIT {MOST_COMPLETIONS}""",
            prefix,
            prefix + AFTER_ALL,
            most_uses,
        )

    def spelling_record(self, count: int) -> tuple[int, int, list[tuple[str, int]]]:
        """The uses of all words; the slips that were mended; and some words that may be slips.

        Those are the `count` most used that the model lacks, and that are no names and not added.
        """
        words = sum(total for (total,) in self.database.read("SELECT total(uses) FROM words"))
        mended = self.database.read("SELECT count(*) FROM slips") if self.has_table("slips") else []
        sql = f"""SELECT word, uses FROM words INDEXED BY novel_words
                  WHERE novel AND uses >= needs AND needs != {ADDED_NEEDS} AND NOT capitals
                  ORDER BY uses DESC, word LIMIT ?"""
        return int(words), sum(slips for (slips,) in mended), self.database.read(sql, count)

    def followers(self, history: Sequence[str]) -> tuple[int, list[tuple[str, int]]]:
        """How often a history was used, and the tokens that most often followed it."""
        ready = "(word < 'a' OR (SELECT uses >= needs FROM words w WHERE w.word = n.word))"
        sql = f"SELECT word, uses FROM ngrams n WHERE context = ? AND {ready}"
        context = " ".join(history)
        limit = f"LIMIT {MOST_FOLLOWERS}"
        rows = dict(self.database.read(f"{sql} ORDER BY word {limit}", context))
        if len(rows) == MOST_FOLLOWERS:
            repeated = self.database.read(f"{sql} AND uses > 1 ORDER BY uses DESC {limit}", context)
            rows = dict(repeated) if len(repeated) == MOST_FOLLOWERS else rows | dict(repeated)
        total = rows.pop(TOTAL, 0)
        return max(total, sum(rows.values())), list(rows.items())

    def form(self, word: str, least_uses: int = 2) -> str | None:
        """The user's spelling of a word that they mostly write with capitals."""
        return self._forms(self.last_version, word, least_uses)

    def _read_form(self, _version: object, word: str, least_uses: int) -> str | None:
        sql = """SELECT form FROM words
                 WHERE word = ? AND 2 * capitals > uses AND (novel OR uses >= ?)"""
        return next((form for (form,) in self.database.read(sql, word, least_uses)), None)

    def listing(self) -> list[ListedWord]:
        """Every stored word, the most used first."""
        rows = self.database.read(f"""
            SELECT CASE WHEN needs = {ADDED_NEEDS} OR 2 * capitals > uses THEN form ELSE word END,
                   uses, needs
            FROM words ORDER BY uses DESC, word""")
        return list(map(ListedWord._make, rows))

    def taught_spans(self, path: Path, text: str) -> list[Span]:
        """What was learnt from a file when it was last saved, if it has not changed since."""
        self.version()
        if not self.has_table("documents"):
            return []
        for (salt,) in self.database.read("SELECT salt FROM salt"):
            sql = "SELECT text, spans FROM documents WHERE path = ?"
            for saved, spans in self.database.read(sql, digest(os.path.realpath(path), salt)):
                if saved == digest(text, salt):
                    return [(start, end) for start, end in json.loads(spans)]
        return []

    def slips(self) -> Callable[[str], str]:
        """A function from some letters to the correction that the user took for them, if any."""
        rows = self.database.read("SELECT * FROM slips, salt") if self.has_table("slips") else []
        if not rows:
            return lambda _: ""
        words = {typed: word for typed, word, _ in rows}
        _, _, salt = rows[0]
        return lambda typed: words.get(digest(typed, salt), "")

    def learn_slips(self, slips: Mapping[str, str]) -> None:
        """Store the corrections that were taken for some slips.

        Only those to words that are learnt already are stored, since any other may be a secret.
        """
        with self.database.writing() as connection:
            writer = StoreWriter(connection)
            sql = "INSERT OR REPLACE INTO slips SELECT ?, word FROM words WHERE word = ?"
            connection.executemany(sql, [(writer.digest(t), word) for t, word in slips.items()])

    def learn(self, lesson: Lesson, saved: SavedDocument | None = None) -> None:
        """Store a lesson, and with it the record of the saved document that it came from."""
        with self.database.writing() as connection:
            writer = StoreWriter(connection)
            if saved:
                for path in filter(None, (saved.former_path, saved.path)):
                    key = writer.digest(os.path.realpath(path))
                    connection.execute("DELETE FROM documents WHERE path = ?", (key,))
                row = (key, writer.digest(saved.text), json.dumps(saved.taught))
                connection.execute("INSERT INTO documents VALUES (?, ?, ?)", row)
            if writer.learn(lesson):
                self.database.scrub(connection)

    def learn_new(self, sentences: Iterable[Sentence], lexicon: Lexicon) -> int:
        """Learn the sentences that were never learnt before, and return their words' number."""
        with self.database.writing() as connection:
            sql = "INSERT OR IGNORE INTO sentences VALUES (?)"
            new = Counter(s for s in sentences if connection.execute(sql, (s.digest,)).rowcount)
            lesson = Lesson(new, lexicon)
            StoreWriter(connection).learn(lesson)
        return lesson.uses.total()

    def add(self, forms: Iterable[str], lexicon: Lexicon) -> None:
        """Have words offered from now on, as they are written here."""
        with self.database.writing() as connection:
            writer = StoreWriter(connection)
            for form in forms:
                word = fold(form)
                connection.execute("DELETE FROM blocked WHERE word = ?", (word,))
                connection.execute(
                    f"""INSERT INTO words
                        SELECT ?, ?, total(uses), total(uses * capital), {ADDED_NEEDS}, ?
                        FROM sightings WHERE word = ?
                        ON CONFLICT (word)
                        DO UPDATE SET form = excluded.form, needs = excluded.needs""",
                    (word, form, lexicon.is_unknown(word), writer.digest(word)),
                )

    def remove(self, word: str) -> None:
        """Erase one folded word that was learnt or added. Messages that have it stay."""
        with self.database.writing() as connection:
            writer = StoreWriter(connection)
            writer.erase([word])
            connection.execute("DELETE FROM sightings WHERE word = ?", (writer.digest(word),))
            self.database.scrub(connection)

    def set_blocked(self, words: Iterable[str], blocked: bool) -> None:
        """Block some folded words, or unblock them."""
        if blocked:
            sql = "INSERT OR IGNORE INTO blocked VALUES (?)"
        else:
            sql = "DELETE FROM blocked WHERE word = ?"
        with self.database.writing() as connection:
            connection.executemany(sql, ((word,) for word in words))

    def forgettings(self) -> int | None:
        """How often `words forget` has run, or None if that cannot be read just now."""
        if not self.has_table("forgettings"):
            return 0 if self.is_readable() else None
        return next((count for (count,) in self.database.read("SELECT * FROM forgettings")), None)

    def is_readable(self) -> bool:
        """Whether a read that finds nothing can be believed, which a busy writer prevents."""
        return self.has_table("words") or not self.database.exists()

    def has_table(self, name: str) -> bool:
        """Whether the store has a table. An older one is read as it is, until it is written."""
        return bool(self.database.read("SELECT 1 FROM sqlite_master WHERE name = ?", name))
