"""What the buttons of an Open Board Format file say: one board (.obf), or a zip of them (.obz)."""

import json
import re
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from core.talk.bank import FIRST_GROUP, Groups
from models.errors import ForewordError

MOST_BYTES = 100 << 20  # of boards in all; they may hold their pictures

Board = dict[str, Any]
Button = dict[str, Any]

# What a template leaves for its user to fill in. A board's name may have lost its spaces.
_FIELD = r" ?(?:your ?)?(?:title|text|label|name)"
_PLACEHOLDER = re.compile(
    rf".*insert{_FIELD} ?here.*|(?:add|enter|type){_FIELD} ?here\W*|click to (?:add|edit){_FIELD}"
    r"|(?:untitled|unnamed)(?: board| page| button)?[ \d]*|new (?:board|button)[ \d]*|[-_ ]{2,}",
    re.IGNORECASE,
)
_NOT_TEXT = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufeff]")


@dataclass
class BoardSet:
    """The phrases of a set, a group a board, and counts of what is not among them."""

    groups: Groups = field(default_factory=dict)
    hidden: int = 0  # buttons
    placeholders: int = 0
    recordings: int = 0


def read_boards(path: Path) -> BoardSet:
    """Read what each button says that the set's user can see, in the order of its grid."""
    found = BoardSet()
    try:
        boards = _boards(path)
        behind_hidden = _reached(boards, _all_buttons) - _reached(boards, _shown_buttons)
        for place, board in boards.items():
            shown = [] if place in behind_hidden else _shown_buttons(board)
            found.hidden += len(_all_buttons(board)) - len(shown)
            found.recordings += len([button for button in shown if button.get("sound_id")])
            heading = _heading(board, path)
            for phrase in (_said_by(button, board) for button in shown):
                if _PLACEHOLDER.fullmatch(phrase):
                    found.placeholders += 1
                elif phrase:
                    found.groups.setdefault(heading, []).append(phrase)
    except json.JSONDecodeError as error:
        cause = f"its JSON is wrong at line {error.lineno}"
        raise ForewordError(f"{path}: not an Open Board Format file: {cause}") from error
    except (
        ValueError,
        KeyError,
        TypeError,
        AttributeError,
        RuntimeError,
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
    ) as error:
        raise ForewordError(f"{path}: not an Open Board Format file, or a damaged one") from error
    if not found.groups:
        aside = " in text, and recordings cannot be imported" if found.recordings else ""
        raise ForewordError(f"{path}: none of the buttons that it shows says anything{aside}")
    return found


def _boards(path: Path) -> dict[str, Board]:
    """A file's boards, by their paths within the set, the top board first."""
    size = path.stat().st_size
    if not zipfile.is_zipfile(path):
        _check_size(size, path)
        return {path.name: json.loads(path.read_bytes())}
    with zipfile.ZipFile(path) as archive:
        manifest = next((n for n in archive.namelist() if Path(n).name == "manifest.json"), None)
        _check_size(archive.getinfo(manifest or "manifest.json").file_size, path)
        facts = json.loads(archive.read(str(manifest)))
        folder = str(manifest).removesuffix("manifest.json")
        listed = [facts["root"], *facts.get("paths", {}).get("boards", {}).values()]
        members = {name: archive.getinfo(folder + name) for name in listed}
        _check_size(sum(member.file_size for member in members.values()), path)
        return {name: json.loads(archive.read(member)) for name, member in members.items()}


def _check_size(size: int, path: Path) -> None:
    if size > MOST_BYTES:
        raise ForewordError(f"{path}: its boards are past the limit of {MOST_BYTES >> 20} MB")


def _all_buttons(board: Board) -> list[Button]:
    return list(board["buttons"])


def _shown_buttons(board: Board) -> list[Button]:
    """A board's visible buttons, in its grid's order. With no grid, all that are not hidden."""
    buttons = [button for button in _all_buttons(board) if not button.get("hidden")]
    rows = (board.get("grid") or {}).get("order")
    if not rows:
        return buttons
    by_id = {str(button.get("id")): button for button in buttons}
    cells = dict.fromkeys(str(cell) for row in rows for cell in row if cell is not None)
    return [by_id[cell] for cell in cells if cell in by_id]


def _reached(boards: dict[str, Board], buttons_of: Callable[[Board], list[Button]]) -> set[str]:
    """The boards that those buttons lead to, from the top one. A link gives a path or an id."""
    by_id = {str(board["id"]): place for place, board in boards.items() if "id" in board}
    reached: set[str] = set()
    waiting = [next(iter(boards))]
    while waiting:
        place = waiting.pop()
        if place in boards and place not in reached:
            reached.add(place)
            for link in (button.get("load_board") for button in buttons_of(boards[place])):
                if isinstance(link, dict):
                    waiting.append(link.get("path") or by_id.get(str(link.get("id")), ""))
    return reached


def _heading(board: Board, path: Path) -> str:
    names = (_text(name, board) for name in (board.get("name"), path.stem))
    return next((name for name in names if name and not _PLACEHOLDER.fullmatch(name)), FIRST_GROUP)


def _said_by(button: Button, board: Board) -> str:
    """What a button says: nothing, if it spells, acts or only opens a board."""
    does_more = any(map(button.get, ("load_board", "action", "actions")))
    said = _text(button.get("vocalization") or (None if does_more else button.get("label")), board)
    return "" if said.startswith(("+", ":")) else said


def _text(value: object, board: Board) -> str:
    """A label or a name in the board's language, as one line."""
    strings = (board.get("strings") or {}).get(board.get("locale"), {})
    text = str(value or "")
    return " ".join(_NOT_TEXT.sub(" ", str(strings.get(text, text))).split())
