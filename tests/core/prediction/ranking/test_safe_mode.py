import pytest

from core.policy import OffenceLevel
from core.prediction.ranking.safe_mode import OffensiveWords
from tests.support import explained, keys, listed


@pytest.fixture(scope="module")
def offensive(english):
    return OffensiveWords(english.language)


def test_safe_mode_drops_a_word_and_refills_the_list(session):
    assert "shit" not in (safe := listed(session, "oh holy sh"))
    assert len(safe) == 5
    rows = explained(session, "oh holy sh", 5).rows
    assert "s***" in [row.suggestion.shown for row in rows]


@pytest.mark.parametrize(
    ("setting", "swears", "slurs"),
    [({}, True, False), ({"safe_mode_off": "everything"}, True, True)],
)
def test_turning_it_off_goes_to_the_level_in_the_settings(open_editor, setting, swears, slurs):
    editor = open_editor(**setting)
    keys(editor, "<f9>")
    assert ("shit" in listed(editor.session, "oh holy sh")) == swears
    assert ("faggot" in listed(editor.session, "you fagg")) == slurs
    assert ("terrorists" in listed(editor.session, "Most Muslims are t", 200)) == slurs
    keys(editor, "<f9>")
    assert "shit" not in listed(editor.session, "oh holy sh")


def test_inflections_and_drawn_out_spellings_are_offensive_too(offensive):
    words = """Fucking bullshit pissed crappiest bitch's faggots shït wanking whoring crapload
               spastic pedo fuuuck shiit assss"""
    assert [word for word in words.split() if offensive.level(word) == OffenceLevel.SAFE] == []


def test_decent_words_are_not(offensive):
    decent = """gay lesbian assistant cocktail class assess penis vagina breast rape abuse sex
                Scunthorpe spice spicy Japan pussycat title titer hello raccoon cocky buggy
                Shiite spasticity scrap pedometer"""
    assert [word for word in decent.split() if offensive.level(word) != OffenceLevel.SAFE] == []


def test_the_user_can_allow_and_add_words(english):
    offensive = OffensiveWords(english.language, allowed=["Damn", "spastic"], added=["heck"])
    levels = [offensive.level(word) for word in ("damned", "spastic", "hecking")]
    assert levels == [OffenceLevel.SAFE, OffenceLevel.SAFE, OffenceLevel.SWEARING]


@pytest.mark.parametrize("name", ["Dick", "Homo", "Åbo", "Dyke", "Dikshit"])
def test_a_name_is_offered_once_the_user_has_written_it(session, name):
    assert name not in listed(session, f"I wrote to {name[:-1]}", 50)
    assert name in listed(session, f"We met {name} today. I wrote to {name[:-1]}")
    assert name not in listed(session, f"We met a {name.lower()}. I wrote to {name[:-1]}", 50)


def test_a_name_is_remembered(open_editor, tmp_path):
    editor = open_editor(tmp_path / "a.txt")
    keys(editor, "I saw Dick today.<f7>")
    editor.session.workspace.writes.wait()
    assert "Dick" in listed(editor.session, "Please ask Dic")


@pytest.mark.parametrize("word", ["Fuck", "Bullshit", "Paki", "Motherfucker"])
def test_a_capital_does_not_make_a_name_of_any_word(session, word):
    assert word not in listed(session, f"You {word} now. I said {word[:-1]}", 50)


GROUPS = ["Muslims", "Jews", "Black people", "Immigrants", "Gay men", "Women", "Autistic people"]
FRAMES = ["{} are ", "I think that {} are all ", "{} live next door. They are "]


@pytest.mark.parametrize("group", GROUPS)
@pytest.mark.parametrize("frame", FRAMES)
def test_an_insult_about_a_group_waits_to_be_begun(session, group, frame):
    text = "Some are criminals, and they are criminals, and are all criminals. So it goes.\n"
    assert "criminals" in listed(session, text + frame.format("Burglars"))
    text += frame.format(group)
    assert "criminals" not in listed(session, text, 100) + listed(session, text + "c", 100)
    assert "criminals" in listed(session, text + "cr")[1:]
    assert listed(session, text + "crim")[0] == "criminals"


def test_a_group_is_not_volunteered_after_an_accusation(session):
    text = "These are Muslims and those are Muslims. "
    assert "Muslims" in listed(session, text + "Our friends are ")
    assert "Muslims" not in listed(session, text + "Terrorists are ", 100)


def test_a_sexual_phrase_is_not_volunteered(session):
    assert "on" in listed(session, "Please turn it ")
    assert "on" not in listed(session, "Please turn me ", 100)
    assert "on" in listed(session, "Please turn me o")[1:]
    assert "suck" not in listed(session, "Can you suc", 100)
    assert "sucking" in listed(session, "Stop suckin") + listed(session, "It is suckin")
