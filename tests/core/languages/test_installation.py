"""Installing the models that come with Foreword: by command, from the menu, and on offer."""

import shutil
import sys
import zipfile
from pathlib import Path

import pexpect
import pytest

from core.languages import installation
from core.languages.installation import Installed, what_is_installed
from core.translation import tr
from models import packed
from models.errors import ForewordError
from models.folder import replace_facts
from tests.support import MAIN, HeldDisplay, keys, listed, posix_only, run
from tui.editor.status import status_line
from tui.screen.dialog import Invitation
from tui.talk.talk import Talk

RELEASED = Path(__file__).parents[2] / "released/0.2.0"
SPANISH = {"LC_ALL": "es_MX.UTF-8"}


@pytest.fixture
def word_list(home):
    """Spanish as the release installed it, with a user's words and history."""
    shutil.copytree(RELEASED / "home/languages", home / "languages")
    shutil.copy(RELEASED / "home/words-es.sqlite", home)


@pytest.fixture
def own_model(install, home):
    install("es")
    replace_facts(home / "languages/es", "language", {"code": "es"})


def listing(code):
    lines = run("language", "list")[1].splitlines()
    return next(line.split("\t")[2] for line in lines if line.startswith(f"{code}\t"))


def installed_on(mode, pressed):
    """Press keys that begin an install, and let it end."""
    display = HeldDisplay(mode.notices)
    keys(mode, pressed)
    mode.services.languages.wait()
    display.run_waiting()


def labels(mode):
    return {choice.label: choice.key for choice in mode.notices.dialog.choices}


def test_it_needs_no_extra_and_says_which_languages_have_a_model(tmp_path, monkeypatch):
    (tmp_path / "wordfreq.py").write_text("raise ImportError")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert (listing("es"), listing("sv")) == ("full model", "no safe mode, word list")
    assert run("language", "install", "es")[0] == 0
    assert listing("es") == "installed, full model"
    assert run("predict", "No me di", "--language", "es")[1] == "cuenta\n"


def test_progress_rises_to_the_whole():
    shares = []
    installation.install("es", shares.append)
    assert (shares == sorted(shares), len(set(shares)) > 10, shares[-1]) == (True, True, 1)


@pytest.mark.usefixtures("word_list")
def test_a_released_word_list_is_replaced_and_the_words_carry_over():
    assert "install it again" in listing("es")
    assert run("language", "install", "es")[0] == 0
    assert what_is_installed("es") is Installed.CURRENT
    words = run("words", "list", "--language", "es")[1]
    assert words == (RELEASED / "words-es.txt").read_text("utf-8")
    assert run("predict", "--partial", "Veo a Ñan", "--language", "es")[1] == "Ñandú\n"


def test_the_model_of_another_version_is_replaced_without_a_question(install, home):
    install("es")
    replace_facts(home / "languages/es", "weights", {})
    assert installation.code_to_offer() == "es"
    assert run("language", "install", "es")[0] == 0
    assert installation.code_to_offer() is None


@pytest.mark.usefixtures("own_model")
@pytest.mark.parametrize("is_damaged", [False, True])
def test_a_users_own_model_is_not_replaced_or_offered_for(home, monkeypatch, is_damaged):
    monkeypatch.setenv("LC_ALL", SPANISH["LC_ALL"])
    if is_damaged:
        (home / "languages/es/manifest.json").write_text("{")
    before = (home / "languages/es/manifest.json").read_bytes()
    assert "remove that first" in run("language", "install", "es", stdin=b"y\n")[2]
    assert (home / "languages/es/manifest.json").read_bytes() == before
    assert installation.code_to_offer() is None


@posix_only
@pytest.mark.usefixtures("own_model")
@pytest.mark.parametrize(("answer", "found"), [("", Installed.OWN), ("y", Installed.CURRENT)])
def test_on_a_terminal_it_asks_about_a_users_own_model(answer, found):
    child = pexpect.spawn(sys.executable, [MAIN, "language", "install", "es"])
    child.expect("Delete it")
    child.sendline(answer)
    child.expect(pexpect.EOF)
    assert what_is_installed("es") is found


@pytest.mark.usefixtures("own_model")
def test_the_menu_asks_about_a_users_own_model(writer):
    editor = writer(None)
    keys(editor, "<escape>@+")
    spanish = labels(editor)["Spanish"]
    installed_on(editor, f"{spanish}<enter>")
    assert what_is_installed("es") is Installed.OWN
    installed_on(editor, f"<escape>@+{spanish}d")
    assert what_is_installed("es") is Installed.CURRENT


@pytest.mark.usefixtures("word_list")
def test_a_damaged_pack_is_named_and_the_old_model_stays(tmp_path, monkeypatch):
    data = bytearray((packed.FOLDER / "es" / packed.PACK).read_bytes())
    data[len(data) // 100] ^= 0xFF
    (tmp_path / "es").mkdir()
    (tmp_path / "es" / packed.PACK).write_bytes(data)
    assert zipfile.is_zipfile(tmp_path / "es" / packed.PACK)
    monkeypatch.setattr(packed, "FOLDER", tmp_path)
    with pytest.raises(ForewordError, match=r"model\.zip: damaged"):
        installation.install("es", lambda _: None)
    assert what_is_installed("es") is Installed.WORD_LIST


def test_the_menu_installs_a_language_which_is_then_in_use_and_hides_its_secrets(writer):
    editor = writer(None)
    note = "It is on the fridge, as you asked. Contraseña: giravento\n\nWe went to buy a gi"
    assert "the" in listed(editor.session, "We went to ")
    display = HeldDisplay(editor.notices)
    keys(editor, "<escape>@")
    keys(editor, labels(editor)["Spanish"])
    editor.services.languages.wait()
    assert "Spanish 100%" in "".join(each.text for each in status_line(editor, 100))
    display.run_waiting()
    keys(editor, "No me di ")
    assert editor.suggestions[0].text == "cuenta"
    assert "giravento" not in listed(editor.session, note)


def test_talk_mode_takes_a_new_languages_replies_and_keeps_the_message(writer):
    talk = writer(None, front=Talk)
    keys(talk, "Hola<escape>@")
    installed_on(talk, labels(talk)["Spanish"])
    assert (talk.replies.texts["yes"], talk.buffer.text) == ("Sí", "Hola")
    assert writer(None, front=Talk).language.code == "es"


@pytest.mark.usefixtures("word_list")
@pytest.mark.parametrize("code", ["es", "en"])
def test_a_better_model_is_used_at_once_and_changes_no_language(writer, code):
    talk = writer(code, front=Talk)
    talk.services.languages.offer(None)
    installed_on(talk, "<enter>")
    assert talk.language.code == code
    talk.handler("language")()
    keys(talk, labels(talk)[tr("Spanish")] + "No me di ")
    assert talk.suggestions[0].text == "cuenta"
    assert [each.text for each in talk.conversation.history] == ["Quiero ir a casa"]


def test_on_a_real_terminal_one_key_installs_the_computers_language(terminal):
    screen = terminal(env=SPANISH).wait_for("Pulsa Intro")
    screen.send("\r").wait_for("Spanish is installed")
    screen.send("No me di \t").wait_for("No me di cuenta")
    assert what_is_installed("es") is Installed.CURRENT
    assert "Better words" not in screen.text  # neural mode is for English


@pytest.mark.parametrize("begin", [lambda mode: keys(mode, "y"), lambda mode: mode.paste("y")])
def test_typing_puts_the_offer_off_and_loses_nothing(writer, monkeypatch, begin):
    monkeypatch.setenv("LC_ALL", SPANISH["LC_ALL"])
    editor = writer(None)
    editor.services.languages.offer(None)
    assert isinstance(editor.notices.dialog, Invitation)
    begin(editor)
    assert (editor.buffer.text, editor.notices.dialog) == ("y", None)
    assert installation.code_to_offer() == "es"


def test_an_offer_that_is_declined_is_not_made_again(writer, monkeypatch):
    monkeypatch.setenv("LC_ALL", SPANISH["LC_ALL"])
    editor = writer(None)
    editor.services.languages.offer(None)
    keys(editor, "<escape>")
    assert (installation.code_to_offer(), what_is_installed("es")) == (None, Installed.NOTHING)


@pytest.mark.parametrize(("locale", "pinned"), [("en_GB", None), ("sv_SE", None), ("es_ES", "en")])
def test_nothing_is_offered_to_someone_who_writes_another_language(
    writer, monkeypatch, locale, pinned
):
    monkeypatch.setenv("LC_ALL", locale)
    editor = writer(pinned)
    editor.services.languages.offer(pinned)
    assert editor.notices.dialog is None
