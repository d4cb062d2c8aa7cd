"""The options that every predicting command takes, and the predictor that they describe."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from core.predictor import DEFAULT_METHOD, METHODS, Predictor
from core.selection.safe_mode import OffensiveWords
from core.selection.selector import Selector
from core.user.settings import Settings
from models.model import Model

Command = TypeVar("Command", bound=Callable[..., Any])

_OPTIONS = [
    click.option("--model", type=Path, metavar="DIR", help="A model from `foreword train`."),
    click.option(
        "--method",
        type=click.Choice(METHODS),
        default=DEFAULT_METHOD,
        show_default=True,
        help="How words are scored.",
    ),
]


def predictor_options(command: Command) -> Command:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def open_predictor(settings: Settings, *, safe: bool, model: Path | None, method: str) -> Predictor:
    offensive = OffensiveWords(settings.safe_mode_allow, settings.safe_mode_add)
    return Predictor(Model(model), method, Selector(safe, settings.sentence_capitals, offensive))
