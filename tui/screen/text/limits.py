"""How large a document may be. Edits and files are held to the same, so what is saved opens."""

from models.errors import ForewordError
from models.text.line_ends import split_lines

MOST_CHARACTERS = 20 << 20
LONGEST_LINE = 200_000  # characters


def check_size(characters: int, name: str) -> None:
    """Raise an error that begins with `name` if a document is too long."""
    if characters > MOST_CHARACTERS:
        raise ForewordError(f"{name}: past the limit of {MOST_CHARACTERS:,} characters")


def check_line(characters: int, name: str) -> None:
    """Raise an error that begins with `name` if a line is too long."""
    if characters > LONGEST_LINE:
        raise ForewordError(f"{name}: a line is past the limit of {LONGEST_LINE:,} characters")


def check_limits(text: str, name: str) -> None:
    """Raise an error that begins with `name` if a text, or any line of it, is too long."""
    check_size(len(text), name)
    check_line(max(map(len, split_lines(text))), name)
