"""The phrase bank: a plain file of groups, each a `# heading` with a phrase a line below it."""

import re
from collections.abc import Iterable
from pathlib import Path

from core.user import places
from core.user.atomic import write_private
from models.errors import ForewordError
from models.language import Language
from models.text.decoding import read_lines

FORMAT_VERSION = 1
SHIPPED = 20  # of each group of everyday sentences; the commonest come first
FIRST_GROUP = "Phrases"  # for any before the first heading
MOST_PHRASES = 20_000
_NOTE = f"; Foreword phrases, format {FORMAT_VERSION}. A line that starts with ; is a note.\n"

Groups = dict[str, list[str]]


def read_bank(language: Language) -> Groups:
    """The user's, or until they have one, the language's."""
    file = places.phrases_file(language.code)
    if file.exists():
        return _parse(read_lines(file), file)
    files = sorted(language.folder.glob("everyday/*.txt"))
    return {f.stem.title(): f.read_text(encoding="utf-8").splitlines()[:SHIPPED] for f in files}


def add_to_bank(language: Language, groups: Groups) -> int:
    """Make the user's file if need be, and append to it. Returns how many phrases were new."""
    file, bank = places.phrases_file(language.code), read_bank(language)
    new = {
        name: [each for each in dict.fromkeys(phrases) if each not in bank.get(name, ())]
        for name, phrases in groups.items()
    }
    old = "".join(read_lines(file)) if file.exists() else _NOTE + _written(bank)
    text = old.rstrip("\n") + "\n" + _written(new)
    _parse(text.splitlines(), file)
    if any(new.values()) or not file.exists():
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_private(file, text.encode(errors="replace"))
    return sum(map(len, new.values()))


def _written(groups: Groups) -> str:
    # A space before a phrase keeps it from being read as a heading or a note.
    return "".join(
        f"\n# {name}\n"
        + "".join(f"{' ' * each.startswith(('#', ';'))}{each}\n" for each in phrases)
        for name, phrases in groups.items()
        if phrases
    )


def _parse(lines: Iterable[str], file: Path) -> Groups:
    groups: Groups = {}
    name, count = FIRST_GROUP, 0
    for line in lines:
        version = re.match(r"; Foreword phrases, format (\d{1,9})", line)
        if version and int(version[1]) > FORMAT_VERSION:
            raise ForewordError(f"{file}: made by a newer Foreword")
        if line.startswith("#"):
            name = line.strip("# \t\r\n") or FIRST_GROUP
        elif line.strip() and not line.startswith(";"):
            groups.setdefault(name, []).append(" ".join(line.split()))
            if (count := count + 1) > MOST_PHRASES:
                raise ForewordError(f"{file}: past the limit of {MOST_PHRASES:,} phrases")
    return groups
