"""The editor's screen, with what talk mode adds while it has it."""

import textwrap
import time

from rich.cells import cell_len
from textual.app import ComposeResult

from core.conversation import SENTENCES
from core.speech.utterance import Delivery
from tui.printable import printable
from tui.screen.app import EditorApp, fit
from tui.screen.controller import Controller
from tui.screen.dialog import Sign
from tui.screen.widgets import bars
from tui.screen.widgets.canvas import Canvas, Line, Span, shorten, width_of
from tui.talk.large_letters import sign_lines
from tui.talk.talk import Talk

HINTS = ("say", "yes", "no", "wait", "call", "menu", "quit")
WELCOME = "  Type a message and it is spoken when you finish. What you say is shown here."
MESSAGE_ROWS = 3
TIME_WIDTH = 9
DELIVERY_WIDTH = 11
NOT_KEPT = " (not kept)"
DELIVERIES = {  # each one's label and role
    Delivery.WAITING: ("waiting", "faint"),
    Delivery.SPEAKING: ("speaking", "key"),
    Delivery.SPOKEN: ("spoken", "faint"),
    Delivery.FAILED: ("NOT HEARD", "alert"),
    Delivery.STOPPED: ("stopped", "alert"),
}


class TalkingApp(EditorApp):
    CSS = EditorApp.CSS + "#history, #sentences, .signing #desk, .signing #list { display: none; }"

    def __init__(self, writer: Controller) -> None:
        super().__init__(writer)
        self._history = Canvas(self._palette, "text", "history")
        self._sentences = Canvas(self._palette, "bar", "sentences")

    def compose(self) -> ComposeResult:
        document, dialog, *rest = super().compose()
        yield from (self._history, document, dialog, self._sentences, *rest)

    def _draw(self) -> None:
        # A sign is for the listener, so the writer's own parts make way.
        self.screen.set_class(isinstance(self.editor.notices.dialog, Sign), "signing")
        super()._draw()

    def _dialog_lines(self, room: int) -> list[Line]:
        if not isinstance(sign := self.editor.notices.dialog, Sign):
            return super()._dialog_lines(room)
        width, room = self.size.width, self.size.height - 2 - len(self._keys.lines)
        rows = sign_lines([printable(" ".join(text.split())) for text in sign.texts], width, room)
        rows = [*[""] * ((room - len(rows)) // 2), *rows, *[""] * room][:room]
        return [[Span(row.ljust(width), "sign", lambda: None)] for row in rows]

    def _draw_document(self, room: int) -> None:
        talk, width = self.editor, self.size.width
        sentences: list[Line] = []
        history: list[Line] = []
        if isinstance(talk, Talk):
            if not (talk.switches or talk.notices.dialog):
                sentences = _sentence_lines(talk, width)
            above = self.size.height - 2 - self._list_rows() - len(self._keys.lines)
            above -= len(self._dialog.lines) + len(sentences) + MESSAGE_ROWS
            history = _history_lines(talk, width, above) if above > 0 else []
        fit(self._sentences, sentences)
        fit(self._history, history)
        super()._draw_document(room)

    def _status_and_hints(self) -> tuple[Line, Line]:
        talk, width = self.editor, self.size.width
        if isinstance(sign := talk.notices.dialog, Sign) and sign.title:
            first, *rest = textwrap.wrap(sign.title, max(width - 2, 1))
            second = shorten(" ".join(rest), width - 2)
            return [Span(f" {first}", "alert")], [Span(f" {second}", "alert")]
        if not isinstance(talk, Talk):
            return super()._status_and_hints()
        left, modes = [Span(" Talk", "key")], bars.mode_spans(talk, width)
        gap = Span(" " * (width - width_of(left + modes)), "text")
        return [*left, gap, *modes], bars.hint_line(talk, width, HINTS)


def _sentence_lines(talk: Talk, width: int) -> list[Line]:
    lines: list[Line] = []
    for n, text in enumerate(talk.sentences, 1):
        key, take = f" {talk.keymap.label(f'sentence_{n}')} ", talk.handler(f"sentence_{n}")
        lines.append(
            [
                Span(key, "bar.key", take),
                Span(shorten(text, width - len(key)).ljust(width), "bar", take),
            ]
        )
    return (lines + [[]] * SENTENCES)[:SENTENCES]


def _history_lines(talk: Talk, width: int, height: int) -> list[Line]:
    """The latest at the foot, above a rule."""
    lines: list[Line] = [[Span("─" * width, "faint")]]
    room = max(width - TIME_WIDTH - DELIVERY_WIDTH - 1, 1)
    for age, message in enumerate(talk.conversation.history[: height - 1]):
        when = time.localtime(message.when)
        stamp = time.strftime("%H:%M" if when[:3] == time.localtime()[:3] else "%d %b", when)
        label, role = DELIVERIES[message.delivery]
        note = "" if message.is_kept or message.is_reply else NOT_KEPT
        rows = textwrap.wrap(printable(message.text[: width * height]) + note, room)
        lines[:0] = [
            [
                Span(("" if y else f"  {stamp}").ljust(TIME_WIDTH), "faint"),
                Span(row + " " * (room + 1 - cell_len(row)), "text" if age else "key"),
                Span("" if y else label, role),
            ]
            for y, row in enumerate(rows)
        ]
    if not talk.conversation.history:
        lines.insert(0, [Span(WELCOME, "faint")])
    return ([[]] * height + lines)[-height:]
