"""The options that every predicting command takes, and the predictor that they describe."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from core.learning.store import WordStore
from core.methods import OPTIONAL, SOURCES, Method
from core.neural.advisors import BackgroundAdvisor
from core.predictor import Predictor
from core.selection.safe_mode import Level, OffensiveWords
from core.selection.selector import Selector
from core.user import places
from core.user.settings import Settings
from models.model import Model
from tui.printable import printable

Command = TypeVar("Command", bound=Callable[..., Any])

FILE = click.Path(dir_okay=False, allow_dash=True, path_type=Path)

model_option = click.option("--model", type=Path, metavar="DIR", help="From `foreword train`.")
_OPTIONS = [
    model_option,
    click.option(
        "--method",
        type=click.Choice(list(SOURCES)),
        help="How words are scored. Default: mixture; in the editor, neural once installed.",
    ),
    click.option(
        "--without",
        type=click.Choice(OPTIONAL),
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


def predictor_options(command: Command) -> Command:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def open_store(*, writable: bool = False) -> WordStore:
    """The user's words. Trouble with them is a line on standard error, and never the end."""
    store = WordStore(places.words_file(), writable=writable, patient=True)
    store.database.report = lambda text: click.echo(f"foreword: {printable(text)}", err=True)
    store.version()
    return store


def open_predictor(
    settings: Settings,
    store: WordStore | None,
    *,
    level: Level,
    model: Path | None = None,
    method: str | None = None,
    in_background: bool = False,
    without: tuple[str, ...] = (),
    style: str | None = None,
    topic_option: tuple[str, ...] = (),
) -> Predictor:
    opened = Model(model)
    offensive = OffensiveWords(opened.language, settings.safe_mode_allow, settings.safe_mode_add)
    return Predictor(
        opened,
        Method(method or Method.name, frozenset(without), topic_option, style),
        Selector(level, settings.sentence_capitals, offensive, settings.abbreviations),
        store,
        BackgroundAdvisor(opened) if in_background else None,
    )
