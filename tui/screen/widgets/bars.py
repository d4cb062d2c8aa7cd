"""The two lines at the foot of the screen: status and hints."""

from collections.abc import Sequence

from core.policy import Level
from models.text.tokens import line_start
from tui.screen.controller import Controller
from tui.screen.widgets.canvas import Line, Span, shorten, width_of
from tui.screen.widgets.keyboard import switch_hint

SHORTEST_NAME = 12
ROOMY = 70  # columns; with fewer, what is only of interest is left out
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


def status_line(editor: Controller, width: int) -> Line:
    buffer = editor.buffer
    line = buffer.line_number(buffer.cursor)
    column = buffer.cursor - line_start(buffer.text, buffer.cursor) + 1
    words = f"{buffer.words:,} word{'s' * (buffer.words != 1)}"
    saved = f"{buffer.keys_saved:,}"
    modes = mode_spans(editor, width)
    for figures in (
        f"  Ln {line}, Col {column} · {words} · {saved} keys saved",
        f"  {line}:{column} · {words} · {saved} saved",
        f" {line}:{column} {buffer.words}w {buffer.keys_saved} saved",
    ):
        room = width - len(figures) - width_of(modes) - 3
        if room >= min(SHORTEST_NAME, len(editor.document.file.name)):
            break
    left = [
        Span(" " + shorten(editor.document.file.name, max(room, 4)), "key"),
        Span("*" if editor.document.modified else " ", "alert"),
        Span(figures, "text"),
    ]
    return [*left, Span(" " * (width - width_of(left) - width_of(modes)), "text"), *modes]


def mode_spans(editor: Controller, width: int) -> Line:
    policy = editor.session.policy
    modes: Line = []

    def add(text: str, role: str, action: str = "") -> None:
        run = editor.handler(action) if action else None
        modes.append(Span(f" {text}", role, run))

    if unsaid := len(editor.speaker.queue.unsaid):
        add("Speaking" if unsaid == 1 else f"Speaking +{unsaid - 1}", "key", "stop")
    has_file = "save" in editor.keymap.actions
    if editor.document.rescuer.is_failing or (policy.private and has_file and width >= ROOMY):
        add("No rescue copy", "alert")
    if editor.selecting:
        add("Selecting", "alert", "select")
    if policy.private:
        add("Private", "alert", "private")
    editor.document.suggester.offer()  # which finds the language at the cursor
    language = editor.session.model.language
    if editor.session.workspace.has_several_languages:
        name = language.name.partition(",")[0] if width >= ROOMY else language.code
        add(f"[{name}]" if policy.language and editor.follows_language else name, "key", "language")
    if has_file and policy.style:
        add(f"Style [{policy.style}]", "key", "style")
    elif (
        has_file
        and width >= ROOMY
        and not (policy.private or unsaid)
        and (style := editor.document.suggester.offer().style())
    ):
        add(f"Style: {style} ·", "faint", "style")
    if mark := editor.neural.mark:
        add(mark, "key", "neural")
    if has_file and (width >= ROOMY or editor.document.file.encoding != "utf-8"):
        add(editor.document.file.encoding_label, "faint")
    is_safe = policy.level == Level.SAFE
    if language.has_safe_mode:
        add(*(("Safe on ", "key") if is_safe else ("Safe off ", "alert")), "safe_mode")
    else:
        add("No safe mode ", "alert")
    return modes


def hint_line(editor: Controller, width: int, hints: Sequence[str] = HINTS) -> Line:
    if editor.notices.message:
        return [Span(" " + shorten(editor.notices.message, width - 2), "alert")]
    if editor.switches:
        return switch_hint(editor.switches)
    line: Line = []
    if phrase := editor.document.suggester.phrase():  # in full, since ghost text may lack the room
        key, take = editor.keymap.label("phrase"), editor.handler("phrase")
        line = [Span(f" {key} ", "key", take), Span(f"{phrase.text} ", "text", take)]
    if editor.speaker.queue.unsaid:
        key, stop = editor.keymap.reach("stop"), editor.handler("stop")
        line = [Span(f" {key} ", "key", stop), Span("Stop ", "text", stop), *line]
    is_offering = editor.neural.is_on_offer and hints is HINTS
    for name in sorted(hints, key=lambda name: is_offering and name not in FIRST_HINTS):
        action = editor.keymap.actions[name]
        run = editor.handler(name)
        key = editor.keymap.label(name).replace("Ctrl+", "^")
        hint = [Span(f" {key} ", "text", run), Span(f"{action.label} ", "faint", run)]
        if key and width_of(line + hint) <= width:
            line += hint
        if name == FIRST_HINTS[-1] and is_offering:
            line += _neural_offer(editor, width - width_of(line))
    return line


def _neural_offer(editor: Controller, room: int) -> Line:
    key, run = editor.keymap.reach("neural"), editor.handler("neural")
    offer = [Span(f" {key} ", "key", run), Span("Better words ", "text", run)]
    return offer if width_of(offer) <= room else []
