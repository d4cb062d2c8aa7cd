import tomllib

import pytest

from tests.support import run


@pytest.fixture
def settings_file(home):
    home.mkdir()
    return home / "settings.toml"


def test_config_prints_a_settings_file_that_reads_back(settings_file):
    settings_file.write_text('suggestions = 3\r\n[keys]\r\nspeak = "F6"', "utf-8-sig")
    printed = run("config")[1]
    shown = tomllib.loads(printed)
    assert str(settings_file) in printed
    assert shown["suggestions"] == 3
    assert (shown["keys"]["speak"], shown["keys"]["undo"]) == (["f6"], ["ctrl+z"])
    settings_file.write_text(printed)
    assert run("config")[1] == printed


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("sugestions = 3", "did you mean suggestions"),
        ("suggestions = true", "from 1 to 5"),
        ("theme = 'pink'", '"high-contrast"'),
        ("theme = ", "line 1"),
        pytest.param("suggestions = " + "9" * 5000, "too long", id="5000 digits"),
        pytest.param("suggestions = 0x" + "f" * 5000, "from 1 to 5", id="5000 hex digits"),
        ("keys.fly = 'f1'", "no action is called fly"),
        ("keys.save = 'ctrl+1'", "does not send"),
        ("keys = {save = 'f1', quit = 'f1'}", "both save and quit"),
        ("keys.menu = []", "menu needs a key"),
    ],
)
def test_a_wrong_entry_is_named(settings_file, entry, cause):
    settings_file.write_text(entry + "\n")
    status, _, error = run("config")
    assert (status, error.count("\n")) == (1, 1)
    assert cause in error
