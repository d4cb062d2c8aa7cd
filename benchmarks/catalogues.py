"""Brings each language's catalogue into step with the texts of the screen, and counts its gaps."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

import click
import polib

from core.translation import CATALOGUE
from core.user.settings import SETTINGS, Group
from models.language import ENGLISH, FOLDER, catalogue
from models.large_model.sizes import SIZES
from models.packed import packed_codes
from tui.screen import talk_actions, your_words
from tui.screen.settings.setup import PACES
from tui.talk.talk_lines import DELIVERIES

ROOT = Path(__file__).parents[1]
HEADER = """The words of talk mode's screen, its menus and the setup. Model-written.
To correct one, change its msgstr. Keep whatever stands in braces as it is."""


def screen_texts() -> dict[str, str]:
    """Each English text that may be translated, with where it is first used."""
    texts: dict[str, str] = {}
    for text, place in (*_in_tables(), *_in_calls()):
        if re.search("[a-zA-Z]{2}", text):  # not "2 s" or "80%"
            texts.setdefault(text, place)
    return texts


def _in_tables() -> Iterator[tuple[str, str]]:
    for group, actions in talk_actions.GROUPS.items():
        yield group, "a group in the menu"
        yield from ((action.label, "an action in the menu") for action in actions.values())
    yield talk_actions.BACK_TO_EDITOR.label, "an action in the menu"
    yield from ((label, "what became of a message") for label, _ in DELIVERIES.values())
    yield from ((group, "a group of settings") for group in Group)
    for name, setting in SETTINGS.items():
        labels = (setting.label, setting.meaning, *setting.kind.options.values())
        yield from ((label, f"the setting {name}") for label in labels)
    yield from ((pace, "the speed of a scan") for pace in PACES)
    yield from ((name.capitalize(), "a size of neural mode") for name in SIZES)
    for code in (ENGLISH, *packed_codes()):
        yield catalogue()["known"][code]["name"], "a language"
    for label in (*your_words.KINDS, *your_words.DONE, *your_words.DONE.values()):
        yield label, "the list of the user's words"


def _in_calls() -> Iterator[tuple[str, str]]:
    for file in sorted([*ROOT.glob("core/**/*.py"), *ROOT.glob("tui/**/*.py")]):
        for node in ast.walk(ast.parse(file.read_bytes())):
            match node:
                case ast.Call(func=ast.Name("tr"), args=[ast.Constant(str(text))]):
                    yield text, file.relative_to(ROOT).as_posix()


@click.command(help=__doc__)
def main() -> None:
    texts = screen_texts()
    for code in packed_codes():
        file = FOLDER / code / CATALOGUE
        known = {e.msgid: e.msgstr for e in polib.pofile(str(file))} if file.exists() else {}
        written = polib.POFile(wrapwidth=0)
        written.header = HEADER
        written.metadata = {"Language": code, "Content-Type": "text/plain; charset=UTF-8"}
        for text, place in texts.items():
            written.append(polib.POEntry(msgid=text, msgstr=known.get(text, ""), comment=place))
        written.save(str(file))
        print(f"{code}: {len(written.untranslated_entries())} of {len(texts)} are not translated")


if __name__ == "__main__":
    main()
