"""The editor's status line and its line of hints."""

from models.text.line_ends import line_start
from tui.printable import counted
from tui.screen.controller import Controller
from tui.screen.styled_text import Line, StyledText, shorten, spread, width_of
from tui.screen.text.buffer import Buffer
from tui.screen.widgets import bars

SHORTEST_NAME = 12  # characters of the file's name, for which the figures are shortened
FIRST_HINTS = ("accept", "menu", "save", "help", "quit")  # which no offer may crowd out
HINTS = (
    "accept",
    "menu",
    "save",
    "scores",
    "safe_mode",
    "help",
    "quit",
    "undo",
    "delete_word",
    "speak",
)


def status_line(editor: Controller, width: int) -> Line:
    """The file's name and the figures on the left, and the modes on the right."""
    file, buffer = editor.document.file, editor.buffer
    marks = _marks(editor, width)
    for figures in _figures(buffer):
        room = width - len(figures) - width_of(marks) - 3
        if room >= min(SHORTEST_NAME, len(file.name)):
            break
    left = [
        StyledText(" " + shorten(file.name, max(room, 4)), "key"),
        StyledText(" " if buffer.text == file.saved_text else "*", "alert"),
        StyledText(figures, "text"),
    ]
    return spread(left, marks, width)


def hint_line(editor: Controller, width: int, proofreading_key: str) -> Line:
    """The commonest keys, proofreading's if there are doubts, and the offer of neural mode."""
    line = bars.passing_hints(editor)
    if editor.document.underliner.has_underlines:
        key = editor.keymap.reach(proofreading_key)
        line += bars.offer_hint(editor, "proofread", key, "Proofread")
    hints = [name for name in HINTS if name != proofreading_key]
    if not editor.neural.is_on_offer:
        return bars.with_hints(line, editor, hints, width)
    line = bars.with_hints(line, editor, (name for name in hints if name in FIRST_HINTS), width)
    offer = bars.offer_hint(editor, "neural", editor.keymap.reach("neural"), "Neural mode")
    if width_of(line + offer) <= width:
        line += offer
    return bars.with_hints(line, editor, (name for name in hints if name not in FIRST_HINTS), width)


def _figures(buffer: Buffer) -> list[str]:
    """The cursor's place, the words and the keys saved, in ever shorter forms."""
    line = buffer.line_number(buffer.cursor)
    column = buffer.cursor - line_start(buffer.text, buffer.cursor) + 1
    words = counted(buffer.words, "word")
    return [
        f"  Ln {line}, Col {column} · {words} · {buffer.keys_saved:,} keys saved",
        f"  {line}:{column} · {words} · {buffer.keys_saved:,} saved",
        f" {line}:{column} {buffer.words}w {buffer.keys_saved} saved",
    ]


def _marks(editor: Controller, width: int) -> Line:
    document, is_roomy = editor.document, width >= bars.ROOMY
    marks = bars.speaking_mark(editor)
    if document.rescuer.is_failing or (document.privacy.is_on and is_roomy):
        marks += bars.no_rescue_mark()
    if editor.is_selecting:
        marks.append(StyledText(" Selecting", "alert", editor.handler("select")))
    marks += bars.private_mark(editor)
    marks += bars.language_mark(editor, width)
    marks += _style_mark(editor)
    marks += bars.neural_mark(editor)
    if document.file.encoding_label != "UTF-8":
        marks.append(StyledText(f" {document.file.encoding_label}", "faint"))
    return marks + bars.safe_mark(editor)


def _style_mark(editor: Controller) -> Line:
    style = editor.session.policy.style
    return [StyledText(f" Style [{style}]", "key", editor.handler("style"))] if style else []
