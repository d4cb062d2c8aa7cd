"""Records the editor on a real pty, for the README's screenshot and animation."""

import os
import re
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import click
import matplotlib
import pexpect
import pyte
import regex
from PIL import Image, ImageDraw, ImageFont

from benchmarks.speed import FOREWORD
from models.text.tokens import WORD

LETTER = (
    "Dear Dr. Lee,\r\rThank you for seeing me on Tuesday. The new medication keeps me awake at"
    " night, so I would like to ask for a different prescription. Please let me know "
)
COLUMNS, ROWS, CELL_WIDTH, CELL_HEIGHT = 80, 24, 10, 20
FONTS = Path(matplotlib.get_data_path(), "fonts/ttf")
FRAME_MS, LAST_FRAME_MS = 330, 5000
F_KEYS = {"F1": "\t", "F2": "\x1bOQ", "F3": "\x1bOR", "F4": "\x1bOS", "F5": "\x1b[15~"}
F8 = "\x1b[19~"


class Recorder:
    def __init__(self, folder: str) -> None:
        self.screen = pyte.Screen(COLUMNS, ROWS)
        self.frames: list[Image.Image] = []
        self._stream = pyte.ByteStream(self.screen)
        self._fonts = [
            ImageFont.truetype(FONTS / f"DejaVuSansMono{f}.ttf", 16) for f in ("", "-Bold")
        ]
        environment = os.environ | {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
        self.child = pexpect.spawn(FOREWORD[0], ["letter.txt"], cwd=folder, env=environment)

    def press(self, key: str, seconds: float = 0.3) -> None:
        self.child.send(key)
        time.sleep(seconds)
        with suppress(pexpect.TIMEOUT):
            while True:
                self._stream.feed(self.child.read_nonblocking(1 << 16, timeout=0.05))
        self.frames.append(self._picture())

    def write_word(self, word: str) -> bool:
        """Type until the word is listed, and say whether it was picked."""
        for letter in word:
            listed = {
                text: key for key, text in re.findall(r"(F\d).(\S+)", self.screen.display[-3])
            }
            if word in listed:
                self.press(F_KEYS[listed[word]])
                return True
            self.press(letter)
        return False

    def _picture(self) -> Image.Image:
        picture = Image.new("RGB", (COLUMNS * CELL_WIDTH, ROWS * CELL_HEIGHT))
        draw = ImageDraw.Draw(picture)
        for y, x in ((y, x) for y in range(ROWS) for x in range(COLUMNS)):
            cell, left, top = self.screen.buffer[y][x], x * CELL_WIDTH, y * CELL_HEIGHT
            draw.rectangle((left, top, left + CELL_WIDTH, top + CELL_HEIGHT), f"#{cell.bg}")
            draw.text((left, top), cell.data, f"#{cell.fg}", self._fonts[cell.bold])
        return picture


@click.command(help=__doc__)
@click.argument("docs", type=Path, default="docs")
def main(docs: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        recorder = Recorder(folder)
        recorder.press("", seconds=5)
        space_owed = False
        for piece in regex.findall(rf"{WORD.pattern}|.", LETTER):
            if piece[0].isalpha():
                space_owed = recorder.write_word(piece)
            elif piece != " " or not space_owed:
                recorder.press(piece)
        recorder.press(F8)
        recorder.child.close(force=True)
    first, *rest = recorder.frames
    rest[-1].save(docs / "editor.png", optimize=True)
    durations = [FRAME_MS] * len(rest) + [LAST_FRAME_MS]
    first.save(docs / "editor.gif", save_all=True, append_images=rest, duration=durations, loop=0)


if __name__ == "__main__":
    main()
