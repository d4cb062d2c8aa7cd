"""Records the editor and talk mode on a real pty, for the manual's pictures."""

import os
import re
import tempfile
import time
from contextlib import suppress
from itertools import product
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
COLUMNS, ROWS = 80, 24
CELL_WIDTH, CELL_HEIGHT = 10, 20  # pixels
FONTS = Path(matplotlib.get_data_path(), "fonts/ttf")
FRAME_MS, LAST_FRAME_MS = 330, 5000
F_KEYS = {"F1": "\t", "F2": "\x1bOQ", "F3": "\x1bOR", "F4": "\x1bOS", "F5": "\x1b[15~"}
F6, F8 = "\x1b[17~", "\x1b[19~"


class Recorder:
    """Runs Foreword on a pty, and takes a picture after each key."""

    def __init__(self, folder: str, *arguments: str) -> None:
        self.screen = pyte.Screen(COLUMNS, ROWS)
        self.frames: list[Image.Image] = []
        self._stream = pyte.ByteStream(self.screen)
        self._plain = ImageFont.truetype(FONTS / "DejaVuSansMono.ttf", 16)
        self._bold = ImageFont.truetype(FONTS / "DejaVuSansMono-Bold.ttf", 16)
        environment = os.environ | {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
        environment["FOREWORD_HOME"] = folder
        Path(folder, "settings.toml").write_text('speech_command = ["cat"]')
        self.child = pexpect.spawn(FOREWORD[0], [*arguments], cwd=folder, env=environment)

    def press(self, key: str, seconds: float = 0.3) -> None:
        """Send a key, wait, and take a picture."""
        self.child.send(key)
        time.sleep(seconds)
        with suppress(pexpect.TIMEOUT):
            while True:
                self._stream.feed(self.child.read_nonblocking(1 << 16, timeout=0.05))
        self.frames.append(self._picture())

    def write(self, text: str) -> None:
        """Type a text, taking each word as soon as it is listed."""
        space_owed = False
        for piece in regex.findall(rf"{WORD.pattern}|.", text):
            if piece[0].isalpha():
                space_owed = self.write_word(piece)
            elif piece != " " or not space_owed:
                self.press(piece)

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
        for y, x in product(range(ROWS), range(COLUMNS)):
            cell = self.screen.buffer[y][x]
            left, top = x * CELL_WIDTH, y * CELL_HEIGHT
            font = self._bold if cell.bold else self._plain
            draw.rectangle((left, top, left + CELL_WIDTH, top + CELL_HEIGHT), f"#{cell.bg}")
            draw.text((left, top), cell.data, f"#{cell.fg}", font)
        return picture


@click.command(help=__doc__)
@click.argument("docs", type=Path, default="docs")
def main(docs: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        editor = Recorder(folder, "letter.txt")
        editor.press("", seconds=3)
        editor.write(LETTER)
        editor.press("", seconds=1)
        editor.frames[-1].save(docs / "editor.png", optimize=True)
        editor.press(F8)
        editor.child.close(force=True)
    editor.frames[-1].save(docs / "scores.png", optimize=True)
    animate(editor.frames, docs / "editor.gif")
    with tempfile.TemporaryDirectory() as folder:
        talk = Recorder(folder, "talk")
        talk.press("", seconds=3)
        talk.write("Good morning.\rCould you turn me, please?\rThank you.\r")
        for key in ("c", "t", "m", "", F6, "\r", "\x0c", "", ""):
            talk.press(key)
        talk.child.close(force=True)
        scan = Recorder(folder, "talk", "--switches", "colours")
        scan.press("", seconds=3)
        scan.child.close(force=True)
    animate(talk.frames + scan.frames, docs / "talk.gif")
    scan.frames[-1].save(docs / "switches.png", optimize=True)


def animate(frames: list[Image.Image], file: Path) -> None:
    """Save pictures as a GIF that rests on the last one."""
    durations = [FRAME_MS] * (len(frames) - 1) + [LAST_FRAME_MS]
    frames[0].save(file, save_all=True, append_images=frames[1:], duration=durations, loop=0)


if __name__ == "__main__":
    main()
