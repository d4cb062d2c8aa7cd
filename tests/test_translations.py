"""The screen in the languages that have models."""

from string import Formatter

import polib
import pytest

from benchmarks.catalogues import screen_texts
from core import translation
from core.translation import CATALOGUE, tr, use_language
from models.language import FOLDER
from models.packed import packed_codes


def fields(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


@pytest.mark.parametrize("code", packed_codes())
def test_every_text_is_translated_with_the_same_values_in_it(code, texts):
    entries = polib.pofile(str(FOLDER / code / CATALOGUE)).translated_entries()
    assert {each.msgid for each in entries} == set(texts)
    assert [each.msgid for each in entries if fields(each.msgid) != fields(each.msgstr)] == []


@pytest.fixture(scope="module")
def texts():
    return screen_texts()


def test_a_translators_slip_costs_only_that_text(monkeypatch):
    monkeypatch.setattr(translation, "_catalogue", lambda _: {"Kept in {group}": "En {grupo}"})
    use_language("es")
    assert tr("Kept in {group}", group="{x}") == "Kept in {x}"


def test_the_setup_goes_on_in_the_chosen_language_and_so_does_talk_mode(terminal, home):
    home.mkdir()
    (home / "settings.toml").write_text('speech_command = ["cat"]')
    screen = terminal("setup").wait_for("1 of 5").send("2").wait_for("Español")
    key = screen.text.partition(" Español")[0][-1]
    use_language("es")
    screen.send(key).wait_for(tr("How will you press?")).send("s").wait_for("Espera, estoy")
    screen.send("ss").wait_for(tr("Type a message. What you say is shown here."))
    screen.send("\x1b").wait_for(tr("How it works")).send("q")
    assert screen.exit_status() == 0
