"""`foreword neural`."""

import shutil
from pathlib import Path

import click

from core.neural.advisors import is_installed, require_libraries
from core.user import places
from core.user.state import load_state, remember
from models.folder import ModelFolder
from models.model import Model
from tui.commands.options import model_option
from tui.printable import printable

DEFAULT_SOURCE = "HuggingFaceTB/SmolLM2-135M"  # pinned in models/neural/hub.py


@click.group("neural", no_args_is_help=False)
def command() -> None:
    """Install, inspect and remove the neural model."""


@command.command("install")
@click.argument("source", default=DEFAULT_SOURCE)
@model_option
def install_model(source: str, model: Path | None) -> None:
    """Download and prepare a model. SOURCE is a name on the Hugging Face hub, or a folder."""
    require_libraries()
    from models.neural.install import install

    places.make_private_folder(places.data_folder())
    _remove_leftovers()
    install(source, places.neural_folder(), Model(model).vocabulary, _say)
    remember("neural", True)
    _say(_description())


@command.command()
def status() -> None:
    """Say which model is installed, and check its files."""
    _say(_description() if is_installed() else "No neural model is installed")
    if is_installed():
        require_libraries()


@command.command()
def remove() -> None:
    """Delete the neural model."""
    folder = places.neural_folder()
    existed = folder.exists()
    if existed:
        folder.rename(folder.with_name(f".{folder.name}-removed"))  # unusable at once
    _remove_leftovers()
    _say("Removed the neural model" if existed else "No neural model is installed")


def _remove_leftovers() -> None:
    """What an install that was killed left behind."""
    folder = places.neural_folder()
    for leftover in folder.parent.glob(f".{folder.name}-*"):
        shutil.rmtree(leftover)


def _description() -> str:
    folder = ModelFolder(places.neural_folder())
    size = sum(folder.checked(name).stat().st_size for name in folder.checksums)
    use = "uses it" if load_state().neural else "has it switched off"
    source = folder.facts("neural")["source"]
    return f"{source} is installed in {folder.path} ({size / 1e6:,.0f} MB). The editor {use}."


def _say(text: str) -> None:
    click.echo(printable(text))
