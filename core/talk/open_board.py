"""What the buttons of an Open Board Format file say: one board (.obf), or a zip of them (.obz)."""

import json
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from core.talk.bank import Groups
from models.errors import ForewordError

MOST_BYTES = 100 << 20  # of boards in all; they may hold their pictures


def read_boards(path: Path) -> Groups:
    """A group a board."""
    groups: Groups = {}
    try:
        for board in map(json.loads, _boards(path)):
            name = " ".join(_translated(board, str(board.get("name") or path.stem)).split())
            groups.setdefault(name, []).extend(_phrases(board))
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
    if not any(groups.values()):
        raise ForewordError(f"{path}: none of its buttons says anything")
    return groups


def _boards(path: Path) -> Iterator[bytes]:
    size = path.stat().st_size
    if not zipfile.is_zipfile(path):
        _check_size(size, path)
        yield path.read_bytes()
        return
    with zipfile.ZipFile(path) as archive:
        manifest = next((n for n in archive.namelist() if Path(n).name == "manifest.json"), None)
        _check_size(archive.getinfo(manifest or "manifest.json").file_size, path)
        facts = json.loads(archive.read(str(manifest)))
        folder = str(manifest).removesuffix("manifest.json")
        listed = [facts["root"], *facts.get("paths", {}).get("boards", {}).values()]
        members = [archive.getinfo(folder + name) for name in dict.fromkeys(listed)]
        _check_size(sum(member.file_size for member in members), path)
        yield from map(archive.read, members)


def _check_size(size: int, path: Path) -> None:
    if size > MOST_BYTES:
        raise ForewordError(f"{path}: its boards are past the limit of {MOST_BYTES >> 20} MB")


def _phrases(board: dict[str, Any]) -> Iterator[str]:
    """In the grid's order. A button that spells, acts or only opens a board says nothing."""
    order = [str(each) for row in (board.get("grid") or {}).get("order") or () for each in row]
    places = {name: place for place, name in enumerate(order)}
    for button in sorted(
        board["buttons"], key=lambda each: places.get(str(each.get("id")), len(order))
    ):
        does_more = any(map(button.get, ("load_board", "action", "actions")))
        said = button.get("vocalization") or (None if does_more else button.get("label"))
        if (
            said
            and (text := " ".join(_translated(board, str(said)).split()))
            and not text.startswith(("+", ":"))
        ):
            yield text


def _translated(board: dict[str, Any], text: str) -> str:
    strings = (board.get("strings") or {}).get(board.get("locale"), {})
    return str(strings.get(text, text))
