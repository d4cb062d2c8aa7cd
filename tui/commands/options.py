"""The options that every predicting command takes, and the session that they describe."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

import click

from core.engine import Engine
from core.learning.store import WordStore
from core.methods import METHODS, Method, optional_parts
from core.neural.advisors import BackgroundAdvisor
from core.policy import Policy
from core.session import Session
from core.user import places
from models.model import Model
from tui.printable import printable

Command = TypeVar("Command", bound=Callable[..., Any])

FILE = click.Path(dir_okay=False, allow_dash=True, path_type=Path)

model_option = click.option("--model", type=Path, metavar="DIR", help="From `foreword train`.")
_OPTIONS = [
    model_option,
    click.option(
        "--method",
        type=click.Choice(METHODS),
        help="How words are scored. Default: mixture; in the editor, neural once installed.",
    ),
    click.option(
        "--without",
        type=click.Choice(optional_parts()),
        multiple=True,
        help="Leave a source out of the method.",
    ),
    click.option("--style", metavar="NAME", help="Pin a style, or `pooled` for all as one."),
    click.option(
        "--topic-option",
        multiple=True,
        metavar="NAME=VALUE",
        help="Change one choice in topic adaptation, such as similarity=jaccard.",
    ),
]


def engine_options(command: Command) -> Command:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def open_store(*, writable: bool = False) -> WordStore:
    """The user's words. Trouble with them is a line on standard error, and never the end."""
    store = WordStore(places.words_file(), writable=writable, patient=True)
    store.database.report = lambda text: click.echo(f"foreword: {printable(text)}", err=True)
    store.version()
    return store


def open_session(
    policy: Policy,
    store: WordStore | None,
    *,
    model: Path | None = None,
    method: str | None = None,
    without: tuple[str, ...] = (),
    style: str | None = None,
    topic_option: tuple[str, ...] = (),
    in_background: bool = False,
) -> Session:
    opened, chosen = Model(model), Method(method or Method.name, frozenset(without), topic_option)
    advisor = BackgroundAdvisor(opened) if in_background and chosen.uses("neural") else None
    return Session(Engine(opened, chosen, store, advisor), replace(policy, style=style))
