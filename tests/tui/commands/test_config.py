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
        pytest.param("suggestions = " + "9" * 5000, "from 1 to 5", id="5000 digits"),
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


def test_a_setting_is_set_got_and_unset_from_a_shell():
    for name, value in (("theme", "light"), ("phrases", "off"), ("abbreviations.n", "42")):
        assert run("config", "set", name, value) == (0, "", "")
    got = [run("config", "get", name)[1] for name in ("theme", "phrases", "abbreviations.n")]
    assert got == ["light\n", "false\n", "42\n"]
    run("config", "unset", "theme")
    assert run("config", "get", "theme")[1] == "dark\n"


def test_a_bad_name_or_value_is_refused_with_what_may_be_meant(home):
    assert "did you mean theme?" in run("config", "set", "them", "light")[2]
    assert 'did you mean "light"?' in run("config", "set", "theme", "ligth")[2]
    assert not (home / "settings.toml").exists()


def test_the_editors_help_leaves_out_the_research_options():
    assert "--without" not in run("edit", "--help")[1]
    assert "--without" in run("predict", "--help")[1]
