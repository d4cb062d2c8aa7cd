"""Reading a settings file that has slips, and changing one that a person wrote."""

import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.user import places
from core.user.settings import SETTINGS, Settings
from core.user.settings_file import as_toml, interpret, load_settings
from core.user.settings_writer import mend_faults, save_changes, with_changes
from tests.support import MAIN, is_private
from tui.screen.settings.checks import check_usable

SOUND = 'suggestions = 3\n{}\necho = "words"\n[keys]\nsave = "f2"\n'


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("theme = high-contrast", {"theme": "high-contrast"}),
        ("theme = “light”  # mine", {"theme": "light"}),
        ('theme = "Ligth"', {"theme": "light"}),
        ('them = "light"', {"theme": "light"}),
        ('theme = "light', {"theme": "light"}),
        ("theme: light", {"theme": "light"}),
        ("phrases = no", {"phrases": False}),
        ('reflow_width = "72"', {"reflow_width": 72}),
        ('safe_mode_allow = "damn"', {"safe_mode_allow": ["damn"]}),
        ('safe_mode_allow = ["damn",', {}),
        ("reflow_width = 5000", {}),
        ("suggestions = 4", {}),
        ('language = "zz"', {}),
        ('model = "/no/such/model"', {}),
    ],
)
def test_a_slip_costs_only_its_own_setting(line, meant):
    found, (fault,), _ = interpret(SOUND.format(line), check_usable)
    assert found == Settings(suggestions=3, echo="words", keys={"save": "f2"})
    assert (str(fault)[:7], fault.meant) == ("line 2:", meant)


def test_a_slip_below_a_heading_costs_only_its_entry():
    text = '[keys]\nsav = "f3"\nsave = "f2"\nundo = "ctrl+m"\ntheme = "light"\n'
    found, faults, _ = interpret(text, check_usable)
    assert found == Settings(keys={"save": "f2"})
    assert [(each.lines.start, each.meant) for each in faults] == [
        (1, {}),
        (3, {}),
        (4, {"theme": "light"}),
    ]
    assert str(faults[2]) == "line 5: theme is below [keys]; move it above the headings"


@pytest.mark.parametrize(
    "slip", ['switches = "gird"', "swiches = 'grid'", "switches = grid", 'switches = "colours"']
)
def test_no_slip_takes_a_switch_users_keyboard_away(slip):
    found, faults, _ = interpret(f'{slip}\nswitch_keys = ["1"]\nstep_ms = "2000"', check_usable)
    assert (found.switches, found.switch_keys, found.step_ms) == ("grid", ["1"], 2000)
    assert len(faults) == 2


def write(data):
    places.settings_file().parent.mkdir(exist_ok=True)
    places.settings_file().write_bytes(data)


def test_mending_sets_what_was_meant_and_keeps_the_slips_as_comments():
    write(b'# Mine\nthem = light\nreflow_width = -1\n[abreviations]\naddr = "1 High St"\n')
    mend_faults(check_usable)
    assert load_settings() == Settings(theme="light", abbreviations={"addr": "1 High St"})
    assert "# Mine\n# them = light\n# reflow_width = -1\n" in places.settings_file().read_text()


CHOICES = {name: list(each.kind.options) for name, each in SETTINGS.items() if each.kind.options}
choices = st.sampled_from(sorted(CHOICES)).flatmap(
    lambda name: st.tuples(st.just(name), st.sampled_from(CHOICES[name]))
)
OTHER_LINES = [
    "",
    "# A note, with é and = signs",
    "   ",
    "what = on earth",
    "safe_mode_add = [\n  \"a\",  # first\n  'b',\n]",
]
TABLES = ["", '\n# My keys\n[keys]\n  save="f2"   # near\n', "[abbreviations]\na = '''x\ny'''"]
LAYOUTS = ["{} = {}", "{}={}", "  {}\t=  {}  # why"]


@st.composite
def hand_written(draw):
    entries = draw(st.lists(choices, max_size=5, unique_by=lambda each: each[0]))
    lines = [draw(st.sampled_from(LAYOUTS)).format(name, as_toml(v)) for name, v in entries]
    lines += draw(st.lists(st.sampled_from(OTHER_LINES), unique=True))
    text = "\n".join([*draw(st.permutations(lines)), draw(st.sampled_from(TABLES))])
    return text.replace("\n", draw(st.sampled_from(["\n", "\r\n"]))), dict(entries)


@settings(max_examples=200)
@given(hand_written(), choices)
def test_changing_one_setting_leaves_the_rest_byte_for_byte(written, change):
    (text, entries), (name, value) = written, change
    changed = with_changes(text, {name: value})
    if name in entries:
        at = text.index(as_toml(entries[name]), text.index("=", line_of(text, name)))
        assert changed == text[:at] + as_toml(value) + text[at + len(as_toml(entries[name])) :]
    else:
        line, end = f"{name} = {as_toml(value)}", "\r\n" if "\r" in text else "\n"
        assert text in (changed.replace(line + end, "", 1), changed.removesuffix(end + line))
    assert getattr(interpret(changed).settings, name) == value


def line_of(text, name):
    lines = text.splitlines(keepends=True)
    index = next(n for n, line in enumerate(lines) if line.partition("=")[0].strip() == name)
    return sum(map(len, lines[:index]))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_keeps_its_encoding_and_line_ends(encoding):
    text = '# Café\r\ntheme = "{}"\r\n[abbreviations]\r\na = "é"\r\n'
    write(text.format("dark").encode(encoding))
    save_changes({"theme": "light", "abbreviations.b": "è"})
    expected = text.format("light") + 'b = "è"\r\n'
    assert places.settings_file().read_bytes() == expected.encode(encoding)


def test_programs_that_change_different_settings_at_once_lose_none():
    wanted = {"theme": "light", "suggestions": 2, "echo": "words", "reflow_width": 72}
    commands = [[sys.executable, MAIN, "config", "set", n, str(v)] for n, v in wanted.items()]
    assert [each.wait() for each in list(map(subprocess.Popen, commands))] == [0] * 4
    assert load_settings() == Settings(**wanted)
    assert is_private(places.settings_file())
