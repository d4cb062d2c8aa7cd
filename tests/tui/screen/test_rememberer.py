"""Remembering on the screen: at one key, after a hint, and in the list of the user's words."""

import itertools

import pytest

from core.remembering.entries import Entry
from tests.support import HeldDisplay, home_bytes, keys, listed, run, stored
from tests.tui.screen.test_switching import choose

FOOT = "Kind regards,\nInes Quarrington\n01632 960111"
NUMBERS = itertools.count()


def remembered(mode):
    mode.session.workspace.writes.wait()
    return [each.text for each in mode.session.workspace.shared_words.lists().entries]


@pytest.fixture
def saved(open_editor, tmp_path):
    """Type a new document and save it."""

    def write(text, pasted=""):
        editor = open_editor(tmp_path / f"{next(NUMBERS)}.txt")
        display = HeldDisplay(editor.notices)
        editor.paste(pasted)
        keys(editor, f"{text}<f7>")
        editor.session.workspace.writes.wait()
        display.run_waiting()
        return editor

    return write


@pytest.mark.parametrize(
    ("pressed", "text"),
    [
        ("Hi.\nFlat 2, 7 Tansy Mews", "Flat 2, 7 Tansy Mews"),
        ("Hi.\nTel. 01632 960111\n", "Tel. 01632 960111"),
        ("You can ring me on 01632 960111.", "01632 960111"),
        ("Write to me at ines@example.org soon<ctrl+left><left><left>", "ines@example.org"),
        ("Write to ines@example.org.", "ines@example.org"),
        ("One 1\nTwo 2<ctrl+a>", "One 1\nTwo 2"),
    ],
)
def test_one_action_remembers_the_selection_the_item_or_the_line(editor, pressed, text):
    keys(editor, f"{pressed}<escape>*")
    assert remembered(editor) == [text]


def test_with_nothing_there_it_says_so(editor):
    keys(editor, "<escape>*")
    assert (editor.notices.message, remembered(editor)) == ("There is nothing here to remember", [])


def test_talk_mode_remembers_and_offers(talk):
    keys(talk, "My number is now 01632 960111<escape>*\nRing 01<tab>")
    assert talk.buffer.text == "Ring 01632 960111"


def test_the_second_document_brings_a_hint_and_one_key_accepts_it(saved, home):
    assert "remembers" not in saved(f"It is cold.\n\n{FOOT}").notices.message
    editor = saved(f"It is warm.\n\n{FOOT}")
    assert editor.notices.message.startswith("Saved. Ins remembers 3 lines, “Kind regards,↵Ines")
    assert b"960111" not in home_bytes(home)
    keys(editor, "<insert>")
    assert remembered(editor) == [FOOT]


def test_several_hints_come_in_turn_and_the_menu_has_them(saved):
    saved("Ring 01632 960111, or write to ines@example.org now.")
    editor = saved("It is ines@example.org or else 01632 960111 by day.")
    keys(editor, "<insert><escape>")
    assert "Remember “01632 960111”" in [each.label for each in editor.notices.dialog.choices]
    keys(editor, "0")
    assert remembered(editor) == ["ines@example.org", "01632 960111"]


@pytest.mark.parametrize(("pressed", "ending"), [("2", "1112"), ("<left>", "0111")])
def test_a_hint_takes_no_key_ends_with_the_next_and_is_not_repeated(saved, pressed, ending):
    saved(f"It is cold.\n\n{FOOT}")
    editor = saved(f"It is warm.\n\n{FOOT}")
    keys(editor, f"{pressed}<insert>")
    assert (editor.buffer.text[-4:], remembered(editor)) == (ending, [])
    assert "remembers" not in saved(f"It is hot.\n\n{FOOT}").notices.message


def test_a_password_in_the_body_does_not_hide_the_signature_or_the_names(saved):
    text = f"Dear Dr Zorblat-Quux,\n\nMy password is bluebell.\n\n{FOOT}"
    first = saved(text)
    assert {"Zorblat-Quux", "Quarrington"} <= stored(first).keys()
    assert listed(first.session, "Dear Dr ")[0] == "Zorblat-Quux"
    assert "remembers 3 lines" in saved(text).notices.message


def test_a_sign_off_is_hinted_with_its_name_though_a_longer_one_is_remembered(saved, workspace):
    workspace.shared_words.remember(Entry(FOOT))
    saved("Best wishes,\nInes")
    assert saved("Best wishes,\nInes").notices.message.endswith("“Best wishes,↵Ines”")


def test_an_empty_message_shows_no_entry_and_a_message_leads_to_none(saved, open_talk, heard):
    editor = saved("7 Tansy Mews<escape>*\n\nHello.")
    talk = open_talk()
    assert not any(each.is_expansion for each in talk.suggestions)
    keys(talk, "943 476 5919<escape>*\n9<tab>\n")
    talk.session.workspace.writes.wait()
    assert heard == ["943 476 5919"] * 2
    assert [each for each in listed(editor.session, "") if each[0].isdigit()] == ["7 Tansy Mews"]


def test_one_document_is_not_two(saved, tmp_path):
    editor = saved(FOOT)
    display = HeldDisplay(editor.notices)
    keys(editor, f"<f7><escape>a{tmp_path / 'copy.txt'}<enter>")
    editor.session.workspace.writes.wait()
    display.run_waiting()
    assert ((tmp_path / "copy.txt").exists(), editor.rememberer.hint) == (True, "")


@pytest.mark.parametrize(
    ("typed", "pasted"),
    [
        ("My door code is 48217730.", ""),
        ("48217730 is the PIN.", ""),
        ("Passwords\n\nBank: 48217730\nMail: ines@example.org", ""),
        ("To log in, use ines@example.org now.", ""),
        ("The card is 4929 1234 5678 9012.", ""),
        ("It is on 2026-05-04, or else 4821.", ""),
        ("<escape>pRing 01632 960111 now.", ""),
        (" now.", "Ring 01632 960111"),
    ],
)
def test_no_hint_is_about_a_secret_or_about_what_was_not_typed(saved, typed, pasted):
    saved(typed, pasted)
    assert "remembers" not in saved(typed, pasted).notices.message


def test_talk_mode_notices_a_number_unless_the_message_before_labels_it(talk):
    display = HeldDisplay(talk.notices)
    for lead, is_hinted in (("Here is the door code\n", False), ("Hello\n", True)):
        for _ in range(2):
            keys(talk, f"{lead}It is 01632 960111\n")
            talk.session.workspace.writes.wait()
            display.run_waiting()
        assert ("remembers" in talk.notices.message) == is_hinted


@pytest.fixture
def with_words(open_editor, tmp_path):
    def start(**settings):
        editor = open_editor(tmp_path / "a.txt", abbreviations={"ty": "Thank you"}, **settings)
        words = editor.session.workspace.shared_words
        words.remember(Entry("7 Tansy Mews\nLeeds"))
        words.add("Zoë", editor.session.model.lexicon)
        words.block("moist")
        editor.document.composer.insert("Rhubarb grows.", b"t" * 14)
        editor.handler("save")()
        editor.session.workspace.writes.wait()
        return editor

    return start


def lines(editor):
    return [" ".join(choice.label.split()) for choice in editor.notices.dialog.choices]


def test_one_list_has_every_kind_and_typing_searches_it(with_words):
    editor = with_words()
    keys(editor, "<escape>#")
    assert lines(editor) == [
        "remembered 7 Tansy Mews↵Leeds",
        "abbreviation ty = Thank you",
        "added Zoë",
        "blocked moist",
        "learnt grows",
        "learnt rhubarb",
    ]
    keys(editor, "zoe")
    assert lines(editor) == ["added Zoë"]
    keys(editor, "x<enter>")
    assert (lines(editor), editor.buffer.text) == ([], "Rhubarb grows.")


def test_an_entry_is_edited_named_and_forgotten(with_words, home):
    editor = with_words()
    keys(editor, "<escape>#tansy<enter>e LS1<enter><enter>nhome<enter>")
    assert lines(editor) == ["remembered home = 7 Tansy Mews↵Leeds LS1"]
    assert remembered(editor) == ["7 Tansy Mews\nLeeds LS1"]
    assert listed(editor.session, "I am home")[0] == "7 Tansy Mews\nLeeds LS1"
    keys(editor, "<enter><enter><enter>f")
    assert (lines(editor), remembered(editor), b"tansy" in home_bytes(home)) == ([], [], False)


def test_a_word_is_respelt_forgotten_or_unblocked(with_words):
    editor = with_words()
    keys(editor, "<escape>#zoe<enter>e<backspace>ey<enter><escape>")
    keys(editor, "<escape>#rhub<enter>f<escape><escape>#moist<enter>u")
    assert stored(editor) == {"grows": 1, "Zoey": 0}
    assert "moist" in listed(editor.session, "The cake is mois")


def test_switches_alone_search_the_list_and_forget_an_entry(with_words):
    editor = with_words(switches="grid", step_ms=0)
    choose(editor, "Menu", "Tools…", "Your words", "learnt       rhubarb", "Forget", "m", "e", "w")
    choose(editor, "remembered   7 Tansy Mews↵Leeds", "Forget", "Close")
    assert (remembered(editor), "rhubarb" in stored(editor)) == ([], False)


def test_on_a_real_terminal_the_hint_is_accepted_and_the_list_is_clicked(terminal):
    for name in ("a.txt", "b.txt"):
        screen = terminal(name).send("Ring me on 01632 960111 \x13").wait_for("Saved")
    screen.wait_for("Ins remembers “01632 960111”").send("\x1b[2~").wait_for("Remembered")
    screen.send("or 0\t").wait_for("960111 or 01632 960111")
    screen.send("\x1b").wait_for("Tools…").send("#").wait_for("type to search")
    row = next(y for y, line in enumerate(screen.screen.display, 1) if "remembered" in line)
    screen.send(f"\x1b[<0;9;{row}M\x1b[<0;9;{row}m").wait_for("Short name").send("nph\r")
    screen.wait_for("ph = 01632")
    screen.send("\x1b").send("\x13\x11").exit_status()
    assert "01632 960111\tremembered\tph" in run("words", "list")[1]
