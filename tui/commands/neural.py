"""`foreword neural`."""

from pathlib import Path

import click

from core.large_model import installation, machine
from core.user import places
from core.user.state import load_state
from models.folder import ModelFolder
from models.hub.files import hub_host
from models.large_model.sizes import SIZES, size_of
from models.model import Model
from tui.commands.options import model_option
from tui.commands.progress import progress_bar
from tui.printable import printable


@click.group("neural", no_args_is_help=False)
def command() -> None:
    """Install, inspect and remove the neural model."""


@command.command("install")
@click.argument("source", default="small")
@model_option
def install_model(source: str, model: Path | None) -> None:
    """Download and prepare a model.

    SOURCE is small, medium or large; or a name on the Hugging Face hub; or a folder.
    """
    is_download = not Path(source).is_dir()
    if is_download and (size := size_of(source)):
        installation.check_room(size)
        _say(f"Downloading {size.release.name} from {hub_host()}: {machine.needs(size)}")
    elif is_download:
        _say(f"Downloading {source} from {hub_host()}")
    with progress_bar() as progress:
        task = progress.add_task("Preparing", total=None)

        def show(done: int, total: int) -> None:
            doing = f"Downloading {total / 1e6:,.0f} MB" if done < total else "Preparing"
            progress.update(task, description=doing, completed=done, total=total)

        installation.install(source, Model(model).folder.path, show)
    _say(_description())


@command.command()
def status() -> None:
    """Say which model is installed and check its files, and say what each size needs."""
    _say(_description() if installation.is_installed() else "No neural model is installed")
    installation.require_libraries()
    best = machine.recommended()
    for name, size in SIZES.items():
        verdict = "; best for this computer" if name == best else ""
        if lack := machine.lack(size):
            verdict = f"; no room: {lack}"
        _say(f"  {name:<8}{machine.needs(size)}{verdict}")


@command.command()
def remove() -> None:
    """Delete the neural model, and any unfinished download."""
    _say("Removed the neural model" if installation.remove() else "No neural model is installed")


def _description() -> str:
    folder = ModelFolder(places.neural_folder())
    size = sum(folder.checked(name).stat().st_size for name in folder.checksums)
    use = "uses it" if load_state().neural else "has it switched off"
    source = folder.facts("neural")["source"]
    return f"{source} is installed in {folder.path} ({size / 1e6:,.0f} MB). The editor {use}."


def _say(text: str) -> None:
    click.echo(printable(text))
