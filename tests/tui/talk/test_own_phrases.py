"""Keeping, arranging and finding phrases, and the user's own replies."""

import codecs

import pytest

from core.talk.bank import read_bank
from core.user import places
from tests.support import home_bytes, keys
from tests.tui.screen.test_settings_screen import change, pick
from tests.tui.screen.test_switching import choose

BANK = "; Mine\r\n# Café\r\nOne\r\n; a note\r\nTwo\r\n\r\n# Other\r\nFar\r\n# Café\r\nThree"


def with_bank(open_talk, encoding="utf-8"):
    places.phrases_file().parent.mkdir(exist_ok=True)
    places.phrases_file().write_bytes(BANK.encode(encoding))
    return open_talk()


def test_a_message_is_kept_in_a_new_group_without_being_spoken(talk, open_talk, heard):
    keys(talk, "Can the dose be lowered?<escape>e+Doctor<enter>")
    assert (heard, talk.buffer.text, talk.conversation.history) == ([], "", [])
    assert read_bank(talk.language)["Doctor"] == ["Can the dose be lowered?"]
    keys(talk, "lower dose")
    assert talk.sentences[0] == "Can the dose be lowered?"


@pytest.mark.parametrize("pressed", ["My password is walnut", "<escape>pI like walnut<escape>p"])
def test_a_secret_or_private_message_is_not_kept_as_a_phrase(talk, home, pressed):
    keys(talk, f"{pressed}<escape>e")
    assert (talk.notices.dialog, talk.notices.message[:8]) == (None, "Not kept")
    assert b"walnut" not in home_bytes(home, "phrases*")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_arranging_changes_only_the_lines_of_those_phrases(open_talk, encoding):
    talk = with_bank(open_talk, encoding)
    keys(talk, "<escape>r13ub1e é<enter>3xy")
    wanted = "; Mine\r\n# Café\r\nOne é\r\n; a note\r\nThree\r\n\r\n# Other\r\nFar\r\n# Café\r\n"
    assert places.phrases_file().read_bytes() == codecs.encode(wanted, encoding)
    assert talk.conversation.bank["Café"] == ["One é", "Three"]


def test_a_bank_that_a_carer_has_just_changed_is_not_written_over(open_talk):
    talk = with_bank(open_talk)
    keys(talk, "<escape>r11")
    places.phrases_file().write_text("# Café\nNew\nOne\nTwo\nThree\n", encoding="utf-8")
    keys(talk, "xy")
    assert "has been changed" in talk.notices.message
    assert read_bank(talk.language)["Café"] == ["New", "One", "Two", "Three"]


def test_pinned_and_urgent_phrases_keep_their_places_whatever_is_said(talk):
    keys(talk, "<escape>r14p<escape>" + "Hello there\nGood day\n" * 3)
    assert talk.sentences[::2] == ["Stop, that hurts.", "I can't breathe."]
    keys(talk, "<escape>r14e<backspace>!<enter><escape>")
    assert talk.sentences[0] == "Stop, that hurts!"


def test_a_sentence_is_found_for_the_one_in_progress_and_replaces_only_that(talk):
    keys(talk, "Thanks, Jo. water please")
    keys(talk, f"<f{6 + talk.sentences.index('… Can I have some water?')}>")
    assert talk.buffer.text == "Thanks, Jo. Can I have some water?"


def test_what_followed_the_last_message_before_comes_first(talk):
    keys(talk, "It is raining\nBring my coat\nIt is sunny\nBring my hat\nIt is raining\nBring")
    assert talk.sentences[0] == "Bring my coat"  # though the hat is more recent


def test_a_reply_is_added_on_the_screen_and_said_by_list_or_by_switch(talk, open_talk, heard):
    change(talk, "replies", "Add")
    keys(talk, "Maybe<enter><escape>I wan<escape>i")
    pick(talk, "Maybe")
    choose(open_talk(switches="colours", replies=talk.settings.replies), "Maybe")
    assert (heard, talk.buffer.text) == (["Maybe"] * 2, "I wan")
