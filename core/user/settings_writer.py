"""Changing the settings file, and leaving the rest of it as its user wrote it."""

import codecs
import re
from collections.abc import Callable
from itertools import takewhile

import tomlkit
from tomlkit.exceptions import TOMLKitError

from core.user import places
from core.user.atomic import write_document, write_private
from core.user.file_lock import FileLock
from core.user.settings import Changes
from core.user.settings_file import Check, interpret
from core.user.statements import lines_of, statements
from models.errors import ForewordError
from models.text.decoding import sure_encoding

LOCK_SECONDS = 3
BOM = "\ufeff"
_ASIDE = "#(set aside)"  # before a line that tomlkit could not read, for as long as it is at work


def save_changes(changes: Changes) -> None:
    """Make some changes, to the file as it is now."""
    _rewrite(lambda text: with_changes(text, changes))


def mend_faults(check: Check) -> None:
    """Make each faulty line a comment, and set what it probably meant."""

    def mended(text: str) -> str:
        _, faults, entries = interpret(text, check)
        spoilt = {line for fault in faults for line in fault.lines}
        meant = {path: value for fault in faults for path, value in fault.meant.items()}
        rest = _with_prefix(text, dict.fromkeys(spoilt, "# "))
        # A sound entry may have shared a line with a faulty one, or stood below a faulty heading.
        wanted = meant | {each.path: each.value for each in entries}
        strays = (line for fault in interpret(rest, check).faults for line in fault.lines)
        rest = _with_prefix(rest, dict.fromkeys(strays, "# "))
        kept = {each.path: each.value for each in interpret(rest).entries}
        return with_changes(rest, {p: value for p, value in wanted.items() if kept.get(p) != value})

    _rewrite(mended)


def with_changes(text: str, changes: Changes) -> str:
    """A settings file's text with some changes. A spoilt line stays, unless it is replaced."""
    is_windows = "\r\n" in text and "\n" not in text.replace("\r\n", "")
    text = text.replace("\r\n", "\n") if is_windows else text
    for path, value in changes.items():
        text = _with_change(text, path, value)
    return text.replace("\n", "\r\n") if is_windows else text


def _with_change(text: str, path: str, value: object) -> str:
    prefixes: dict[int, str] = {}
    seen = set()
    is_below_spoilt_heading = False
    for each in statements(text):
        is_spoilt = not each.is_valid or each.path in seen
        is_below_spoilt_heading = is_spoilt if each.is_heading else is_below_spoilt_heading
        if is_spoilt or is_below_spoilt_heading:
            prefixes |= dict.fromkeys(each.lines, "# " if ".".join(each.path) == path else _ASIDE)
        # A table may be built up over several lines, by dotted names.
        if each.is_valid and (each.is_heading or not isinstance(each.value, dict)):
            seen.add(each.path)
    try:
        changed = _by_tomlkit(_with_prefix(text, prefixes), path, value)
    except (TOMLKitError, TypeError) as error:
        raise ForewordError(f"{places.settings_file()} was not changed: {error}") from error
    return re.sub(f"(?m)^{re.escape(_ASIDE)}", "", changed)


def _by_tomlkit(text: str, path: str, value: object) -> str:
    document, (name, _, entry) = tomlkit.parse(text), path.partition(".")
    if value is None:
        (document.get(name, {}) if entry else document).pop(entry or name, None)
    elif name not in document:  # tomlkit would part a heading from the comment above it
        added = tomlkit.dumps({name: {entry: value} if entry else value})
        is_table = entry or isinstance(value, dict)
        return (f"{text}\n{added}" if text else added) if is_table else _with_single(text, added)
    elif entry:
        document[name][entry] = value
    else:
        document[name] = value
    return document.as_string()


def _with_single(text: str, line: str) -> str:
    """A text with a new line after its other single settings, and so above any heading."""
    lines, found = lines_of(text), list(statements(text))
    singles = list(takewhile(lambda each: not each.is_heading, found))
    after_singles = singles[-1].lines.stop if singles else 0
    has_heading = singles != found
    place = after_singles if has_heading else len(lines)
    before, after = "".join(lines[:place]), "".join(lines[place:])
    if before and not before.endswith("\n"):
        return f"{before}\n{line.rstrip()}"
    return before + line + after


def _with_prefix(text: str, prefixes: dict[int, str]) -> str:
    return "".join(prefixes.get(n, "") + line for n, line in enumerate(lines_of(text)))


def _rewrite(change: Callable[[str], str]) -> None:
    """Read, change and write the file in its own encoding, while no other Foreword can."""
    file = places.settings_file()
    places.make_private_folder(places.data_folder())
    file.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(places.data_folder() / "settings.lock", LOCK_SECONDS):
        if not file.exists():
            write_private(file, change("").encode())
            return
        data = file.read_bytes()
        encoding = sure_encoding(data, str(file))
        if encoding == "utf-16":  # whose own codec would drop the byte order
            encoding = "utf-16-be" if data.startswith(codecs.BOM_UTF16_BE) else "utf-16-le"
        try:
            text = data.decode(encoding, "surrogateescape")
            mark = BOM if text.startswith(BOM) else ""
            changed = (mark + change(text.removeprefix(BOM))).encode(encoding, "surrogateescape")
        except UnicodeError as error:
            raise ForewordError(f"{file} was not changed: it is {encoding}, not UTF-8") from error
        write_document(file, changed)
