"""Finding phrases, and taking them, with no download."""

import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from core.phrases.search import LEAST_PROBABILITY
from core.policy import OffenceLevel, Policy
from core.prediction.methods import Method
from core.remembering.entries import Entry, Lead, lead_digest
from core.session import Session
from core.workspace import Workspace
from models.text.tokens import WORD
from tests.support import HeldDisplay, keys, listed, offered, run

HABIT = "Please bring my blue cup to Sam now. "


def phrases(session, before, count=20):
    return [each.text for each in offered(session, before).phrases(count)]


@pytest.mark.parametrize("before", ["I look ", "Let me know if ", "It is one o"])
def test_each_word_of_a_phrase_would_be_listed_in_its_turn(session, before):
    offer = offered(session, before)
    found = offer.phrases(5)
    assert found
    for each in found:
        text = before.removesuffix(offer.prefix)
        assert each.words[0] in offer.suggestions
        assert LEAST_PROBABILITY <= each.probability <= 1
        for last, word in zip(each.path, each.path[1:], strict=False):
            text += f"{last} "
            assert word in listed(Session(session.workspace), text)


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text(max_size=8), st.sampled_from([" I look ", " thank y", ""]), st.text(max_size=8))
def test_any_text_gets_distinct_phrases_of_plain_words(session, lead, typed, after):
    found = offered(session, lead + typed, after=after).phrases(3)
    assert len({each.text for each in found}) == len(found) <= 3
    assert all(WORD.fullmatch(word) for each in found for word in each.path)


def test_a_search_changes_no_list(session):
    texts = ["We met at the ", "We met at the s", "We met at the same ", "We met at the same time "]
    plain = Session(session.workspace)
    for text in texts:
        offer = offered(session, text)
        offer.phrases(3)
        assert offer.suggestions == offered(plain, text).suggestions


def test_a_phrase_comes_from_this_document(session):
    text = "We saw the Vexlor Street Clinic. I rang the Vexlor Street Clinic. Go to the Vex"
    assert phrases(session, text)[0].startswith("Vexlor Street Clinic")


def test_a_sentence_that_was_written_three_times_is_a_phrase(open_editor, tmp_path):
    editor = open_editor(tmp_path / "a.txt")
    keys(editor, HABIT * 3 + "<f7><escape>n")
    editor.session.workspace.writes.wait()
    keys(editor, "Please bring my bl<tab><insert>")
    assert editor.buffer.text == HABIT.strip()


def test_a_remembered_text_ends_a_phrase_and_is_not_learnt(editor, workspace):
    lead = Lead(lead_digest("you very much "), 0, 12)
    workspace.shared_words.remember(Entry("7 Tansy Mews", leads=(lead,)))
    keys(editor, "Thank you very m")
    (found,) = (each for each in editor.offer.phrases(5) if each.text == "much 7 Tansy Mews")
    editor.document.composer.take_phrase(found)
    assert b"t" not in editor.buffer.origins[-12:]


def test_no_phrase_has_a_blocked_word_or_a_secret(session, workspace):
    assert "forward to" in " ".join(phrases(session, "I look "))
    workspace.words("en").block("to")
    assert "to" not in " ".join(phrases(session, "I look ")).split()
    noted = "My password is zorblat. " * 3
    assert "zorblat" not in " ".join(phrases(session, noted + "My pass"))


@pytest.mark.parametrize(
    ("level", "is_offered"), [(OffenceLevel.SAFE, False), (OffenceLevel.EVERYTHING, True)]
)
@pytest.mark.parametrize(
    ("habit", "typed"),
    [("The Muslims are rude", "The Muslims "), ("We saw rude Muslims", "We saw ")],
)
def test_no_phrase_volunteers_a_slight(workspace, level, is_offered, habit, typed):
    found = phrases(Session(workspace, Policy(level=level)), f"{habit}. " * 4 + typed)
    assert any("rude" in each and "Muslims" in typed + each for each in found) == is_offered


def test_a_method_whose_scores_are_no_probabilities_has_none(english):
    assert phrases(Session(Workspace(english, Method("backoff"))), "I look ") == []


def test_backspace_gives_a_phrase_back_a_word_at_a_time(editor):
    lead = "Could you bring my Vexlor tablets? " * 4
    editor.paste(lead)
    keys(editor, "Could you bring m<insert>")
    seen = []
    for _ in range(5):
        seen.append(editor.buffer.text.removeprefix(lead + "Could you bring "))
        keys(editor, "<backspace>")
    assert seen == ["my Vexlor tablets?", "my Vexlor tablets", "my Vexlor", "my", "m"]


def test_typing_goes_on_from_a_shortened_phrase_and_undo_takes_it_whole(editor):
    editor.paste(HABIT * 4)
    keys(editor, "Please bring my b<insert><ctrl+z>")
    assert editor.buffer.text.endswith(" my b")
    keys(editor, "<insert><backspace><backspace>today")
    assert editor.buffer.text == HABIT * 4 + "Please bring my blue cup to Sam today"


def test_the_words_come_first_and_a_key_ends_the_search(editor):
    display = HeldDisplay(editor.notices)
    keys(editor, "I look ")
    assert (editor.suggestions[0].text, editor.phrase) == ("forward", None)
    display.waiting.pop(0)()
    keys(editor, "x")
    display.waiting.pop(0)()
    assert display.waiting == []
    keys(editor, "<backspace>")
    assert editor.phrase is None
    display.run_waiting()
    assert editor.phrase.text.startswith("forward to")


@pytest.mark.parametrize("is_shown", [True, False])
def test_with_switches_only_a_phrase_at_the_cursor_can_be_taken(open_editor, is_shown):
    editor = open_editor(switches="grid", ghost_text=is_shown)
    editor.paste("I look ")
    keys(editor, "<escape>0")
    assert editor.buffer.text.startswith("I look forward to") == is_shown


def test_the_setting_turns_them_off(open_editor):
    editor = open_editor(phrases=False)
    keys(editor, "I look <insert>")
    assert (editor.buffer.text, editor.lines_above_list(80)) == ("I look ", [])


def test_talk_mode_has_a_phrase_in_a_place_that_no_sentence_needs(talk):
    keys(talk, "Zorblat said that I look ")
    assert talk.sentences[0].startswith("… forward to")
    keys(talk, "<f6>")
    assert talk.buffer.text.startswith("Zorblat said that I look forward to")


def test_a_phrase_is_painted_and_taken_in_a_real_terminal(terminal):
    editor = terminal().send("We look forw").wait_for("Ins forward to")
    editor.send("\x04!").wait_for("!")
    assert "We look forward to" in editor.screen.display[0]


def test_serve_gives_runs_of_words_and_eval_counts_them(tmp_path):
    requests = [{"text": HABIT * 4 + "Please bring my b", "phrases": n} for n in (1, 0, True)]
    lines = "\n".join(json.dumps({"op": "suggest", **each}) for each in requests)
    one, none, bad = map(json.loads, run("serve", stdin=lines.encode())[1].splitlines())
    assert (one["phrases"], none["phrases"]) == (["blue cup to Sam now"], [])
    assert '"phrases" must be' in bad["error"]
    (tmp_path / "a.txt").write_text("Thank you very much")
    plain, phrased = (
        json.loads(run("eval", tmp_path / "a.txt", "--json", "--phrases", n)[1]) for n in (0, 3)
    )
    assert phrased["mean_savings"] > plain["mean_savings"]
    assert 0 < phrased["mean_phrases_right"] < 100


@pytest.mark.parametrize("mark", ".?,")
def test_a_mark_that_is_typed_replaces_the_phrases_own(editor, mark):
    editor.paste(HABIT * 4)
    keys(editor, f"Please bring my b<insert>{mark}")
    assert editor.buffer.text == HABIT * 4 + HABIT.rstrip(". ") + mark


def test_a_phrase_straight_after_a_full_stop_is_that_of_a_new_sentence(session):
    assert phrases(session, (HABIT * 4).strip())[0] == HABIT.strip()


@pytest.mark.parametrize("word", ["privacy", "blanket", "pain"])
def test_no_phrase_pushes_out_a_sentence_that_a_word_has_found(talk, word):
    for count, letter in enumerate(word, 1):
        keys(talk, letter)
        if count > 3:
            recalled = talk.conversation.sentences(talk.offer)
            assert recalled
            assert talk.places[: len(recalled)] == recalled


def test_letters_that_are_surely_a_slip_start_no_phrase(session):
    before = "She felt very dizy"
    assert {"dizzy", "dizygotic"} <= set(listed(session, before))
    assert phrases(session, before) == []
