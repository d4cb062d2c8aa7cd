"""The phrase bank: a plain file of groups, each a `# heading` with a phrase a line below it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from core.talk.bank_file import BankFile
from core.user import places
from core.user.atomic import write_private
from models.errors import ForewordError
from models.language import Language

FORMAT_VERSION = 1
SHIPPED = 20  # of each group of everyday sentences; the commonest come first
FIRST_GROUP = "Phrases"  # for any before the first heading
URGENT = "urgent"  # the file of that group
MOST_PHRASES = 20_000
_NOTE = f"; Foreword phrases, format {FORMAT_VERSION}. A line that starts with ; is a note.\n"

Groups = dict[str, list[str]]


@dataclass
class Addition:
    """What became of the phrases that were offered to the bank."""

    added: int = 0
    repeats: int = 0
    unwritable: list[str] = field(default_factory=list)  # in the file's encoding


def read_bank(language: Language) -> Groups:
    """Read the user's bank, or until they have one, the language's."""
    path = places.phrases_file(language.code)
    if path.exists():
        return parse_bank(BankFile(path, path.read_bytes(), language.code))
    return shipped_bank(language)


def shipped_bank(language: Language) -> Groups:
    """The bank that a language comes with."""
    files = sorted(language.folder.glob("everyday/*.txt"))
    groups = {}
    for file in files:
        lines = file.read_text(encoding="utf-8").splitlines()
        groups[_title(language, file.stem)] = lines[:SHIPPED]
    return groups


def urgent_phrases(language: Language, bank: Groups) -> list[str]:
    """A bank's urgent phrases, if it still has that group."""
    return bank.get(_title(language, URGENT), [])


def _title(language: Language, file_name: str) -> str:
    return str(language.facts.get("groups", {}).get(file_name, file_name.title()))


def make_bank_file(language: Language) -> Path:
    """Write the language's bank as the user's own file, unless they have one. Returns its path."""
    path = places.phrases_file(language.code)
    if not path.exists():
        _write(path, _first_bytes(language))
    return path


def add_to_bank(language: Language, groups: Groups) -> Addition:
    """Append the phrases that the bank has in no group yet. No byte that was there changes."""
    file = _own_file(language)
    bank = parse_bank(file)
    addition = Addition()
    known = {phrase.casefold() for phrases in bank.values() for phrase in phrases}
    new: Groups = {}
    for name, phrases in groups.items():
        heading = _heading(name) if file.can_hold(name) else FIRST_GROUP
        for phrase in phrases:
            if phrase.casefold() in known:
                addition.repeats += 1
            elif file.can_hold(phrase):
                new.setdefault(heading, []).append(phrase)
                addition.added += 1
            else:
                addition.unwritable.append(phrase)
            known.add(phrase.casefold())
    if new:
        appended = file.with_added(_written(new))
        _write_checked(appended, {n: bank.get(n, []) + new.get(n, []) for n in bank | new})
    return addition


def rewrite_group(language: Language, group: str, old: list[str], new: list[str | None]) -> None:
    """Put other phrases on a group's lines, with None for one that goes. All else stays."""
    file = _own_file(language)
    bank = parse_bank(file)
    if bank.get(group) != old:
        raise ForewordError(f"{file.path} has been changed; open the phrases again")
    numbers = [number for number, name, _ in _phrase_lines(file) if name == group]
    changes = zip(numbers, old, new, strict=True)
    lines = {number: now and _as_line(now) for number, was, now in changes if now != was}
    bank[group] = list(filter(None, new))
    _write_checked(file.with_lines(lines), {name: each for name, each in bank.items() if each})


def _own_file(language: Language) -> BankFile:
    path = places.phrases_file(language.code)
    data = path.read_bytes() if path.exists() else _first_bytes(language)
    return BankFile(path, data, language.code)


def _write_checked(file: BankFile, wanted: Groups) -> None:
    if parse_bank(file) != wanted:
        raise ForewordError(f"{file.path}: new phrases would be misread in it; save it as UTF-8")
    _write(file.path, file.data)


def _first_bytes(language: Language) -> bytes:
    return (_NOTE + _written(read_bank(language))).encode()


def _write(path: Path, data: bytes) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    write_private(path, data)


def _written(groups: Groups) -> str:
    lines = []
    for name, phrases in groups.items():
        lines += ["", f"# {name}"]
        lines += map(_as_line, phrases)
    return "".join(f"{line}\n" for line in lines)


def _as_line(phrase: str) -> str:
    """A space before a phrase keeps it from being read as a heading or a note."""
    return f" {phrase}" if phrase.startswith(("#", ";")) else phrase


def _heading(text: str) -> str:
    return text.strip("# \t\n") or FIRST_GROUP


def parse_bank(file: BankFile) -> Groups:
    """The groups of phrases in a bank's file."""
    groups: Groups = {}
    for count, (_, name, phrase) in enumerate(_phrase_lines(file), 1):
        if count > MOST_PHRASES:
            raise ForewordError(f"{file.path}: past the limit of {MOST_PHRASES:,} phrases")
        groups.setdefault(name, []).append(phrase)
    return groups


def _phrase_lines(file: BankFile) -> Iterator[tuple[int, str, str]]:
    """Each phrase, after its line's number and its group."""
    name = FIRST_GROUP
    for number, line in enumerate(file.lines()):
        version = re.match(r"; Foreword phrases, format (\d{1,9})", line)
        if version and int(version[1]) > FORMAT_VERSION:
            raise ForewordError(f"{file.path}: made by a newer Foreword")
        if line.startswith("#"):
            name = _heading(line)
        elif line.strip() and not line.startswith(";"):
            yield number, name, " ".join(line.split())
