"""The options that every predicting command takes, and the predictor that they describe."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from core.predictor import DEFAULT_METHOD, METHODS, Predictor
from core.selection.selector import Selector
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


def open_predictor(*, safe: bool, model: Path | None, method: str) -> Predictor:
    return Predictor(Model(model), method, Selector(safe))
