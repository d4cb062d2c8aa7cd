"""Starting and ending a full-screen command."""

import signal
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from typing import Any

import click

from core.large_model.installation import has_libraries, is_installed
from core.learning.store import WordStore
from core.session import Session
from core.speech.queue import SpeechQueue
from core.user import places
from core.user.settings import SWITCH_MODES, Settings
from core.user.settings_file import read_settings
from core.user.state import load_state
from core.user.system import share_one_heap
from models.errors import ForewordError
from models.text.line_ends import split_lines
from tui.commands.options import Command, engine_options, open_session
from tui.printable import printable
from tui.screen.controller import Controller
from tui.screen.mode_stack import ModeStack
from tui.screen.neural_mode import NEURAL
from tui.screen.settings.checks import check_usable
from tui.screen.settings.faults import tell_faults

TURN_SECONDS = 2e-4  # that a thread waits for Python's lock; by default a key could wait 5 ms

private_option = click.option("--private", is_flag=True, help="Learn nothing from what you write.")


def screen_options(command: Command) -> Command:
    """Give a command the options of every full-screen mode."""
    switches = click.option(
        "--switches",
        type=click.Choice(list(SWITCH_MODES)),
        help="Write through an on-screen keyboard.",
    )
    return private_option(switches(engine_options(command, hides_research=True)))


def open_live_session(settings: Settings, private: bool, **options: Any) -> Session:
    """A session for someone who is typing: it learns, and never waits for the large model."""
    state, is_asked_for = load_state(), options.get("method") == "neural"
    if options.get("method") is None and has_libraries():
        options["method"] = "neural"
    policy = replace(
        settings.policy(settings.level(state.safe_mode), is_watched=True),
        paused=frozenset() if (state.neural and is_installed()) or is_asked_for else NEURAL,
        private=private,
    )
    sys.setswitchinterval(TURN_SECONDS)
    return open_session(
        policy,
        lambda code: WordStore(places.words_file(code), writable=True),
        in_background=True,
        settings=settings,
        **options,
    )


def run_on_screen(
    start: Callable[[Session, Settings, ModeStack], Controller],
    *,
    private: bool = False,
    switches: str | None = None,
    **options: Any,
) -> int:
    """Run the mode that `start` makes until it ends, and return the exit status."""
    settings, faults, _ = read_settings(check_usable)
    settings = replace(settings, switches=switches or settings.switches)
    share_one_heap()
    with ThreadPoolExecutor(1) as pool:  # tables are read and checked while Textual is imported
        opening = pool.submit(open_live_session, settings, private, **options)
        from tui.screen.app import ScreenApp
    session = opening.result()
    if not (sys.stdin.isatty() and sys.stderr.isatty()):
        raise ForewordError("this needs a terminal; see `foreword --help` for the other commands")
    pinned = session.policy.language  # by the user; talk mode goes on to pin its own
    is_first_start = not (places.settings_file().exists() or places.data_folder().exists())
    modes = ModeStack()
    first = start(session, settings, modes)
    modes.open(first)
    if faults:
        tell_faults(faults, first.notices, first.open_settings, first.follow_settings)
    first.is_new_user = is_first_start and not first.notices.dialog
    if not (options.get("model") or settings.model):
        first.services.languages.offer(pinned)
    notices = first.notices
    app = ScreenApp(modes)
    try:
        app.run()
        notices.detach()
        if first.has_quit:
            _finish_speaking(first.services.speech)
    finally:
        fates = modes.close()
        unheard = [f"not heard: {text}" for text in notices.unshown]
        if unheard:
            click.echo("\a", nl=False, err=True)
        for notice in [*fates, *notices.parting, *unheard]:
            _print(notice)
    return app.return_code or (1 if notices.parting else 0)


def _finish_speaking(queue: SpeechQueue) -> None:
    """Wait for the voice, so that a quit cuts no message short."""
    if queue.unsaid:
        with suppress(KeyboardInterrupt):
            signal.signal(signal.SIGINT, signal.default_int_handler)
            _print("still speaking; Ctrl+C stops that")
            queue.wait()


def _print(notice: str) -> None:
    click.echo("\n".join(map(printable, split_lines(f"foreword: {notice}"))), err=True)
