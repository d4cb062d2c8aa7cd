"""`foreword voice`."""

from pathlib import Path

import click

from core.speech.manner import as_pronounced
from core.speech.natural import installation
from core.speech.queue import SpeechQueue
from core.speech.utterance import Delivery, Utterance
from core.speech.voices import Voices
from core.user.settings import Settings
from core.user.settings_file import load_settings
from core.user.settings_writer import save_changes
from models.errors import ForewordError
from models.hub.files import hub_host
from models.language import ENGLISH, Language, catalogue
from models.voices import language_of_voice, offered_voices, voice_named, voices_for
from tui.commands.progress import progress_bar
from tui.printable import warn

language_option = click.option("--language", help="A language's code, such as es.")


@click.group("voice", no_args_is_help=False)
def command() -> None:
    """Install, list, try and remove natural voices."""


@command.command("list")
@language_option
def list_voices(language: str | None) -> None:
    """List the voices, with their sizes and the licences of their recordings."""
    here, in_use = installation.installed_voices(), load_settings().voice
    for each in voices_for(Language(language).code) if language else offered_voices().values():
        state = ("in use" if each.name == in_use else "installed") if each in here else ""
        click.echo(f"{each.name:<26}{each.description:<46}{state}".rstrip())


@command.command()
@click.argument("name", required=False)
@language_option
def install(name: str | None, language: str | None) -> None:
    """Download a voice, and use it from now on. With no NAME, it is your language's usual one."""
    spoken = Language(language or _usual_language(load_settings()))
    if not (name or voices_for(spoken.code)):
        raise ForewordError(f"{spoken.name} has no natural voice; `foreword voice list` shows them")
    voice = voice_named(name) if name else voices_for(spoken.code)[0]
    installation.require_piper()
    if voice not in installation.installed_voices():
        click.echo(f"Downloading {voice.description} from {hub_host()}")
    with progress_bar() as progress:
        task = progress.add_task("Downloading", total=1)
        installation.install(voice, lambda share: progress.update(task, completed=share))
    save_changes({"voice": voice.name})
    click.echo(f"{voice.name} is now your voice. Try it with: foreword voice say Hello")


@command.command()
@click.argument("name", required=False)
def remove(name: str | None) -> None:
    """Delete a voice. With no NAME, it is the one in use."""
    in_use = load_settings().voice
    if not (name or in_use):
        raise ForewordError("no natural voice is in use; name the one to remove")
    voice = voice_named(name or in_use)
    was_here = installation.remove(voice)
    if voice.name == in_use:
        save_changes({"voice": None})
    click.echo(f"Removed {voice.name}" if was_here else f"{voice.name} is not installed")


@command.command()
@click.argument("text", nargs=-1, required=True)
@click.option("-o", "--output", type=Path, help="Write a WAV file, and play nothing.")
@language_option
def say(text: tuple[str, ...], output: Path | None, language: str | None) -> None:
    """Speak TEXT as talk mode would."""
    settings = load_settings()
    spoken = Language(language or language_of_voice(settings.voice) or _usual_language(settings))
    words = as_pronounced(" ".join(text), spoken, settings.pronunciations)
    if not words.strip():
        raise ForewordError("there is nothing to say")
    voices = Voices(settings)
    try:
        if output is None:
            _speak(Utterance(words, spoken), voices)
        elif voices.natural and voices.natural.speaks(spoken):
            voices.natural.record(words, spoken, output)
        else:
            raise ForewordError(f"-o needs a natural {spoken.name} voice: `foreword voice install`")
    finally:
        voices.close()


def _speak(utterance: Utterance, voices: Voices) -> None:
    queue = SpeechQueue(voices.in_order)
    queue.add(utterance)
    queue.wait()
    if utterance.delivery == Delivery.FAILED:
        raise ForewordError(f"nothing was heard: {utterance.problem}")
    if utterance.problem:
        warn(f"another voice spoke: {utterance.problem}")


def _usual_language(settings: Settings) -> str:
    code = settings.usual_language
    return code if code in catalogue()["known"] else ENGLISH
