"""The three lines at the foot of the screen: suggestions, status and hints."""

from rich.cells import cell_len

from core.policy import Level
from models.text.tokens import line_start
from tui.editor.editor import Editor
from tui.editor.widgets.canvas import Line, Span, shorten, width_of
from tui.printable import printable

WIDEST_SLOT = 22
SHORTEST_NAME = 12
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
FIRST_HINTS = ("accept", "menu", "save", "help", "quit")  # which no offer may crowd out


def suggestion_spans(editor: Editor, index: int, width: int) -> Line:
    """One listed word with its key, exactly `width` cells wide."""
    key = f" {editor.keymap.label(f'pick_{index + 1}')} "
    word = shorten(editor.suggestions[index].text, width - len(key) - 1)
    word += " " * (width - len(key) - cell_len(word))
    pick = editor.handler(f"pick_{index + 1}")
    roles = ("bar.key", "bar") if index else ("best", "best")
    return [Span(key, roles[0], pick), Span(word, roles[1], pick)]


def slot_widths(editor: Editor) -> list[int]:
    return [
        len(editor.keymap.label(f"pick_{n}")) + cell_len(printable(each.text)) + 3
        for n, each in enumerate(editor.suggestions, 1)
    ]


def suggestion_line(editor: Editor, width: int) -> Line:
    """Slots keep their places, for the eye and the pointer, unless a long word needs the room."""
    needed = slot_widths(editor)
    slots = [max(need, min(width // 5, WIDEST_SLOT)) for need in needed]
    while sum(slots) > width:
        roomiest = max(range(len(slots)), key=lambda i: (slots[i] - needed[i], slots[i]))
        slots[roomiest] -= 1
    return [span for i, slot in enumerate(slots) for span in suggestion_spans(editor, i, slot)]


def status_line(editor: Editor, width: int) -> Line:
    buffer = editor.buffer
    line = buffer.line_number(buffer.cursor)
    column = buffer.cursor - line_start(buffer.text, buffer.cursor) + 1
    words = f"{buffer.words:,} word{'s' * (buffer.words != 1)}"
    saved = f"{buffer.keys_saved:,}"
    modes = _modes(editor)
    for figures in (
        f"  Ln {line}, Col {column} · {words} · {saved} keys saved",
        f"  {line}:{column} · {words} · {saved} saved",
        f" {line}:{column} {buffer.words}w {buffer.keys_saved} saved",
    ):
        room = width - len(figures) - width_of(modes) - 3
        if room >= min(SHORTEST_NAME, len(editor.desk.file.name)):
            break
    left = [
        Span(" " + shorten(editor.desk.file.name, max(room, 4)), "key"),
        Span("*" if editor.desk.modified else " ", "alert"),
        Span(figures, "text"),
    ]
    return [*left, Span(" " * (width - width_of(left) - width_of(modes)), "text"), *modes]


def _modes(editor: Editor) -> Line:
    policy = editor.session.policy
    modes: Line = []

    def add(text: str, role: str, action: str = "") -> None:
        run = editor.handler(action) if action else None
        modes.append(Span(f" {text}", role, run))

    if editor.desk.rescuer.is_failing:
        add("No rescue copy", "alert", "save")
    if editor.selecting:
        add("Selecting", "alert", "select")
    if policy.private:
        add("Private", "alert", "private")
    if style := editor.session.style(editor.desk.suggester.offer()):
        add(*((f"[{style}]", "key") if policy.style else (style, "text")), "style")
    if mark := editor.neural.mark:
        add(mark, "key", "neural")
    add(editor.desk.file.encoding_label, "faint")
    is_safe = policy.level == Level.SAFE
    add(*(("Safe on ", "key") if is_safe else ("Safe off ", "alert")), "safe_mode")
    return modes


def hint_line(editor: Editor, width: int) -> Line:
    if editor.prompter.message:
        return [Span(" " + shorten(editor.prompter.message, width - 2), "alert")]
    line: Line = []
    if phrase := editor.desk.suggester.phrase():  # in full, since ghost text may lack the room
        key, take = editor.keymap.label("phrase"), editor.handler("phrase")
        line = [Span(f" {key} ", "key", take), Span(f"{phrase.text} ", "text", take)]
    is_offering = editor.neural.is_on_offer
    for name in sorted(HINTS, key=lambda name: is_offering and name not in FIRST_HINTS):
        action = editor.keymap.actions[name]
        run = editor.handler(name)
        key = editor.keymap.label(name).replace("Ctrl+", "^")
        hint = [Span(f" {key} ", "text", run), Span(f"{action.label} ", "faint", run)]
        if key and width_of(line + hint) <= width:
            line += hint
        if name == FIRST_HINTS[-1] and is_offering:
            line += _neural_offer(editor, width - width_of(line))
    return line


def _neural_offer(editor: Editor, room: int) -> Line:
    keymap, run = editor.keymap, editor.handler("neural")
    key = keymap.label("neural") or f"{keymap.label('menu')} {keymap.actions['neural'].menu_key}"
    offer = [Span(f" {key} ", "key", run), Span("Better words ", "text", run)]
    return offer if width_of(offer) <= room else []
