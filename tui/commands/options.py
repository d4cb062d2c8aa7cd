"""The options that every predicting command takes, and the session that they describe."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import click

from core.languages.installed import installed, open_model
from core.large_model import installation
from core.large_model.clients import BackgroundClient
from core.learning.store import WordStore
from core.policy import Policy
from core.prediction.methods import METHODS, Method, optional_parts
from core.session import Session
from core.user import places
from core.user.settings import Settings
from core.user.settings_file import load_settings
from core.user.system import locale_language
from core.workspace import OpenStore, Workspace
from models.errors import ForewordError
from models.folder import SHIPPED_MODEL
from models.language import ENGLISH, Language
from models.model import Model
from tui.printable import warn

Command = TypeVar("Command", bound=Callable[..., Any])

FILE = click.Path(dir_okay=False, allow_dash=True, path_type=Path)

model_option = click.option("--model", type=Path, metavar="DIR", help="From `foreword train`.")
language_option = click.option(
    "--language", metavar="CODE", help="Such as es. Default: each paragraph's, of those installed."
)


def _research_options(*, is_hidden: bool) -> list[Callable[[Command], Command]]:
    option = partial(click.option, hidden=is_hidden)
    return [
        option(
            "--method",
            type=click.Choice(METHODS),
            help="How words are scored. Default: mixture; in the editor, neural once installed.",
        ),
        option(
            "--without",
            type=click.Choice(optional_parts()),
            multiple=True,
            help="Leave a source out of the method.",
        ),
        option("--style", metavar="NAME", help="Pin a style, or `pooled` for all as one."),
        option(
            "--topic-option",
            multiple=True,
            metavar="NAME=VALUE",
            help="Change one choice in topic adaptation, such as similarity=jaccard.",
        ),
    ]


def engine_options(command: Command, *, hides_research: bool = False) -> Command:
    """Give a command the options that `open_session` takes."""
    for option in reversed(_research_options(is_hidden=hides_research)):
        command = option(command)
    return model_option(language_option(command))


def open_store(language: str = ENGLISH, *, writable: bool = False) -> WordStore:
    """The user's words. Trouble with them is a line on standard error, and never the end."""
    store = WordStore(places.words_file(language), writable=writable, patient=True)
    store.report_to(warn)
    store.version()
    return store


def chosen_language(language: str | None) -> Language:
    """The language that a command works in: by its option, the settings or the locale."""
    model, _ = choose_model(None, language)
    return model.language


def choose_model(
    folder: Path | None, language: str | None, settings: Settings | None = None
) -> tuple[Model, str | None]:
    """The model to start with, and the language if that is pinned: by option, setting or locale."""
    settings = settings or load_settings()
    pinned = language or (None if folder else settings.language)
    pinned = None if pinned == "auto" else pinned
    if folder or settings.model:
        own = Model(folder or Path(settings.model).expanduser())
        if pinned in (None, own.language.code):
            return own, own.language.code if folder else pinned
        if folder:
            raise ForewordError(f"{folder}: a model of {own.language.name}, not of {language}")
    local = locale_language()
    return open_model(pinned or (local if local in installed() else ENGLISH)), pinned


def open_session(
    policy: Policy,
    open_words: OpenStore,
    *,
    model: Path | None = None,
    language: str | None = None,
    method: str | None = None,
    without: tuple[str, ...] = (),
    style: str | None = None,
    topic_option: tuple[str, ...] = (),
    in_background: bool = False,
    settings: Settings | None = None,
) -> Session:
    """The session that a command's options describe. `open_words` gives a language's store."""
    opened, pinned = choose_model(model, language, settings)
    chosen = Method(method or Method.name, frozenset(without), topic_option)
    is_english = opened.language.code == ENGLISH
    large_model = None
    if chosen.uses("neural") and in_background:
        large_model = BackgroundClient(opened.folder.path if is_english else SHIPPED_MODEL)
    elif chosen.uses("neural") and opened.language.code not in installation.languages():
        raise ForewordError(f"neural mode has no model here that helps in {opened.language.name}")
    workspace = Workspace(
        opened, chosen, open_words, other_languages=installed(), large_model=large_model
    )
    return Session(workspace, replace(policy, style=style, language=pinned))
