"""Takes the README's picture from the running editor."""

import asyncio
import os
import re
import tempfile
from pathlib import Path

from core.user.settings import Settings
from tui.commands.options import open_predictor
from tui.editor.app import EditorApp
from tui.editor.editor import Editor
from tui.editor.files.text_file import TextFile

TEXT = (
    "Dear Dr. Lee,\n\nThank you for seeing me on Tuesday. The pain in my arm is much better, but"
    " the new medication keeps me awake at night. Could you please let me "
)


async def take(target: Path) -> None:
    predictor = open_predictor(Settings(), None, safe=True)
    editor = Editor(predictor, TextFile(Path("letter.txt")), Settings())
    editor.paste(TEXT)
    app = EditorApp(editor)
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.press("k", "tab", "f8")
        await pilot.pause()
        picture = app.export_screenshot()
    target.write_text(re.sub(r"@font-face \{.*?\}", "", picture, flags=re.S))  # no web fonts


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["FOREWORD_HOME"] = home
        asyncio.run(take(Path("docs/editor.svg")))
