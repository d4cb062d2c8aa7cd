"""The parts from which each mode builds its status line and its line of hints.

A part is empty while it has nothing to show.
"""

from collections.abc import Iterable

from rich.cells import cell_len

from core.policy import OffenceLevel
from core.translation import tr
from tui.printable import on_one_line
from tui.screen.controller import Controller
from tui.screen.keymap import key_label
from tui.screen.styled_text import Line, StyledText, shorten, width_of

ROOMY = 70  # columns; with fewer, what is only of interest is left out


def no_rescue_mark() -> Line:
    """That a crash would lose the text."""
    return [StyledText(f" {tr('No rescue copy')}", "alert")]


def call_line(controller: Controller) -> Line:
    """In place of the status line, that help is being called, and how to stop that."""
    call, switches = controller.services.call, controller.switches
    if not call.sign:
        return []
    text = tr("Calling for help. Esc stops it")
    if call.countdown:
        text = tr("Calling in {seconds} s.", seconds=call.seconds_left)
        if switches and switches.keys:
            text += " " + tr("{key} cancels", key=key_label(switches.keys[0]))
    return [StyledText(f" {text}", "alert", call.stop)]


def speaking_mark(controller: Controller) -> Line:
    """That the voice is busy, and how many messages wait."""
    unsaid = len(controller.speaker.unsaid)
    if not unsaid:
        return []
    text = f" {tr('Speaking')}" + (f" +{unsaid - 1}" if unsaid > 1 else "")
    return [StyledText(text, "key", controller.handler("stop"))]


def private_mark(controller: Controller) -> Line:
    """That private mode is on."""
    if not controller.session.policy.private:
        return []
    return [StyledText(f" {tr('Private')}", "alert", controller.handler("private"))]


def language_mark(controller: Controller, width: int) -> Line:
    """The language at the cursor, if it is not the usual one; or in brackets, if it is pinned."""
    session, language = controller.session, controller.offer.language
    if progress := controller.services.languages.mark:
        return [StyledText(f" {progress}", "key")]
    is_pinned = session.policy.language and controller.follows_language
    is_usual = language.code == session.workspace.codes[0] and not is_pinned
    if is_usual or not session.workspace.has_several_languages:
        return []
    name = tr(language.name).partition(",")[0] if width >= ROOMY else language.code
    return [
        StyledText(f" [{name}]" if is_pinned else f" {name}", "key", controller.handler("language"))
    ]


def neural_mark(controller: Controller) -> Line:
    """That the large model is downloading, loading or in use."""
    mark = controller.neural.mark
    return [StyledText(f" {mark}", "key", controller.handler("neural"))] if mark else []


def safe_mark(controller: Controller) -> Line:
    """Whether safe mode is on, or that the language has none."""
    if not controller.language.has_safe_mode:
        return [StyledText(f" {tr('No safe mode')} ", "alert")]
    toggle = controller.handler("safe_mode")
    if controller.session.policy.level == OffenceLevel.SAFE:
        return [StyledText(f" {tr('Safe on')} ", "key", toggle)]
    return [StyledText(f" {tr('Safe off')} ", "alert", toggle)]


def offer_hint(controller: Controller, action: str, key: str, text: str) -> Line:
    """A hint that stands out, for something that can be done only now."""
    run = controller.handler(action)
    return [StyledText(f" {key} ", "key", run), StyledText(f"{text} ", "text", run)]


def passing_hints(controller: Controller) -> Line:
    """How to stop the voice."""
    if not controller.speaker.unsaid:
        return []
    return offer_hint(controller, "stop", controller.keymap.reach("stop"), tr("Stop"))


def setup_hint(controller: Controller) -> Line:
    """For a new user, a line that shows the way to the setup, until something is typed."""
    if not controller.is_new_user or controller.buffer.text:
        return []
    key = f"{controller.keymap.reach('settings')} s"
    hint = tr("New here? Type, or press {key} to set up.", key=key)
    return [StyledText(f"  {hint}", "faint", controller.set_up)]


def offer_row(controller: Controller, action: str, text: str, width: int) -> Line:
    """A row to itself for a text that an action takes."""
    key, take = f" {controller.keymap.label(action)} ", controller.handler(action)
    shown = shorten(on_one_line(text), width - len(key)).ljust(width)
    return [StyledText(key, "bar.key", take), StyledText(shown, "bar", take)]


def with_hints(line: Line, controller: Controller, actions: Iterable[str], width: int) -> Line:
    """A line with a hint added for each action that has a key and fits."""
    keymap, line, room = controller.keymap, list(line), width - width_of(line)
    for name in actions:
        key, run = keymap.short_label(name), controller.handler(name)
        label = tr(keymap.actions[name].label)
        needed = cell_len(f" {key} {label} ")
        if key and needed <= room:
            line += [StyledText(f" {key} ", "text", run), StyledText(f"{label} ", "faint", run)]
            room -= needed
    return line
