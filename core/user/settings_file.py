"""Reading the settings file. A slip in it costs only its own setting."""

import difflib
import json
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from core.user import places
from core.user.settings import SETTINGS, Changes, Settings
from core.user.statements import Statement, statements
from models.errors import ForewordError, describe
from models.text.decoding import read_lines

Check = Callable[[Settings], object]  # raises a ForewordError if some settings cannot be used
_FIRST = ("switch_keys", "switches")  # of those that clash, what a switch user needs most is kept


class Fault(NamedTuple):
    """A slip in the file."""

    lines: range  # from 0; none, if the whole file cannot be read
    problem: str
    meant: Changes = {}  # noqa: RUF012 (it is never changed)
    is_misplaced: bool = False  # it is right as it stands, but below a heading

    def __str__(self) -> str:
        guesses = (f"{path} = {_brief(value)}" for path, value in self.meant.items())
        hint = f"; did you mean {next(guesses)}?" if self.meant and not self.is_misplaced else ""
        return f"line {self.lines.start + 1}: {self.problem}{hint}" if self.lines else self.problem


class Entry(NamedTuple):
    """A setting or one entry of a table, as the file has it."""

    lines: range
    path: str
    value: Any


class Reading(NamedTuple):
    """What a settings file comes to."""

    settings: Settings
    faults: list[Fault]
    entries: list[Entry]  # those that are sound


def load_settings(check: Check = lambda _: None) -> Settings:
    """The settings, or an error for the first slip in them. With no file, they are the defaults."""
    settings, faults, _ = read_settings(check)
    if faults:
        place = f"{places.settings_file()}: " if faults[0].lines else ""
        raise ForewordError(f"{place}{faults[0]}")
    return settings


def read_settings(check: Check = lambda _: None) -> Reading:
    """All that can be used of the settings file, and what cannot."""
    try:
        file = places.settings_file()
        return interpret("".join(read_lines(file)) if file.exists() else "", check)
    except (ForewordError, OSError) as error:
        return Reading(Settings(), [Fault(range(0), describe(error))], [])


def interpret(text: str, check: Check = lambda _: None) -> Reading:
    """The same for a text. Where a slip could lock the user out, it goes by what was meant."""
    entries: dict[str, Entry] = {}
    faults = []
    headings = set()
    for statement in statements(text):
        for each in _entries(statement):
            if isinstance(each, Fault):
                faults.append(each)
            elif entries.setdefault(each.path, each) is not each:
                faults.append(Fault(each.lines, f"{each.path} is given twice"))
        if statement.is_heading and statement.path in headings:
            faults.append(Fault(statement.lines, f"[{statement.path[0]}] is given twice"))
        elif statement.is_heading:
            headings.add(statement.path)
    sound = list(entries.values())
    if not _passes(check, Settings(), _changes(sound)):
        sound, clashes = _one_at_a_time(sound, check)
        faults += clashes
    settings = Settings().changed(_changes(sound))
    for fault in faults:
        is_vital = all(SETTINGS[path.partition(".")[0]].may_lock_out for path in fault.meant)
        is_free = fault.meant.keys().isdisjoint(each.path for each in sound)
        if is_vital and is_free and _passes(check, settings, fault.meant):
            settings = settings.changed(fault.meant)
    return Reading(settings, sorted(faults, key=lambda each: each.lines.start), sound)


def checked_value(path: str, value: Any) -> Any:
    """A value for a setting or a `table.entry`, or an error that says what it must be."""
    name, _, entry = path.partition(".")
    kind = SETTINGS[checked_path(path).partition(".")[0]].kind
    if not kind.accepts({entry: value} if entry else value):
        given = f"{entry} = {_brief(value)}" if entry else _brief(value)
        raise ForewordError(f"{name} must be {kind.description}, not {given}")
    return value


def checked_path(path: str) -> str:
    """The name of a setting or a `table.entry`, or an error."""
    name, _, entry = path.partition(".")
    if name not in SETTINGS:
        raise ForewordError(f"there is no setting called {name}")
    if entry and not SETTINGS[name].kind.entry:
        raise ForewordError(f"{name} is a single setting, and not a heading")
    return path


def probably_meant(path: str, value: Any, *, is_text: bool = False) -> Changes:
    """The setting and the value that a faulty pair may stand for. It `is_text` if not TOML."""
    name, _, entry = path.partition(".")
    if entry in SETTINGS:  # it belongs above the heading
        name, entry = entry, ""
    for close in difflib.get_close_matches(name.lower().replace("-", "_"), SETTINGS, 1):
        kind = SETTINGS[close].kind
        own = kind.entry if entry else kind
        if own and (is_text or not own.accepts(value)):
            value = own.guess(value if isinstance(value, str) else _brief(value))
        if own and kind.accepts({entry: value} if entry else value):
            return {f"{close}.{entry}" if entry else close: value}
    return {}


def name_hint(path: str) -> str:
    """For the end of a message, the setting whose name is like an unknown one, if any is."""
    is_unknown = path not in SETTINGS and "." not in path
    close = difflib.get_close_matches(path, SETTINGS, 1) if is_unknown else []
    return f"; did you mean {close[0]}?" if close else ""


def as_toml(value: object) -> str:
    """A value as it is written in the file."""
    return json.dumps(value, ensure_ascii=False, default=str)  # the same, for these types


def _entries(statement: Statement) -> Iterator[Entry | Fault]:
    lines, (name, *rest), value, is_valid, is_heading = statement
    path = ".".join([name, *rest])
    if is_heading and not is_valid:
        yield Fault(lines, "a heading is one name in square brackets")
    elif not is_valid:
        meant = probably_meant(path, value, is_text=True)
        wanted = f"{name} must be {SETTINGS[name].kind.description}" if path in SETTINGS else ""
        yield Fault(lines, wanted or "this is not NAME = VALUE, with any text in quotes", meant)
    elif isinstance(value, dict) and value and not rest:
        for entry, each in value.items():
            yield from _entries(Statement(lines, (name, entry), each, is_valid=True))
    else:
        try:
            checked_value(path, value)
        except ForewordError as error:
            yield _fault(Entry(lines, path, value), error)
        else:
            yield from [Entry(lines, path, value)] if value != {} else []


def _fault(entry: Entry, error: ForewordError) -> Fault:
    meant = {} if entry.value == {} else probably_meant(entry.path, entry.value)
    meant = {} if meant == {entry.path: entry.value} else meant
    heading, _, name = entry.path.partition(".")
    if name and meant == {name: entry.value}:
        problem = f"{name} is below [{heading}]; move it above the headings"
        return Fault(entry.lines, problem, meant, is_misplaced=True)
    if entry.path == "switches" and not meant:
        meant = {"switches": "grid"}  # which any switch can work
    hint = "" if meant else name_hint(entry.path)
    return Fault(entry.lines, f"{error}{hint}", meant)


def _one_at_a_time(entries: list[Entry], check: Check) -> tuple[list[Entry], list[Fault]]:
    """The entries that can be used together, and a fault for each of the others."""
    order = (*_FIRST, *SETTINGS)
    waiting = sorted(entries, key=lambda each: order.index(each.path.partition(".")[0]))
    settings, sound = Settings(), []
    faults: list[Fault] = []
    for _ in range(2):  # since one may need a later one
        failed, faults = [], []
        for each in waiting:
            try:
                check(tried := settings.changed({each.path: each.value}))
            except ForewordError as error:
                failed.append(each)
                faults.append(_fault(each, error))
            else:
                settings = tried
                sound.append(each)
        waiting = failed
    return sound, faults


def _passes(check: Check, settings: Settings, changes: Changes) -> bool:
    try:
        check(settings.changed(changes))
    except ForewordError:
        return False
    return True


def _changes(entries: list[Entry]) -> Changes:
    return {each.path: each.value for each in entries}


def _brief(value: object) -> str:
    try:
        text = as_toml(value)
    except (ValueError, RecursionError):  # Python does not print thousands of digits
        return "so large a value"
    return text if len(text) <= 80 else f"{text[:80]}…"
