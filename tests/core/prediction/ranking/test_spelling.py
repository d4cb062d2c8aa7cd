import json
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.policy import OffenceLevel, Policy
from core.proofreader import Proofreader
from core.session import Session
from core.user.settings import Settings
from models.spelling.edits import EditMatcher, members
from models.spelling.neighbours import Neighbours
from tests.support import home_bytes, keys, listed, offered, run, stored


def distance(a, b):
    if not (a and b):
        return len(a + b)
    ways = [distance(a[1:], b[1:]) + (a[0] != b[0]), distance(a[1:], b) + 1, distance(a, b[1:]) + 1]
    if len(a) > 1 and a[:2] == b[1::-1]:
        ways.append(distance(a[2:], b[2:]) + 1)
    return min(ways)


words = st.text("abc", min_size=1, max_size=5)


@given(st.lists(words, min_size=1, max_size=6), words, st.integers(0, 2))
def test_the_matcher_agrees_with_edit_distance(vocabulary, typed, edits):
    matcher = EditMatcher(vocabulary)
    whole = [i for i, word in enumerate(vocabulary) if distance(typed, word) <= edits]
    starts = [
        i
        for i, word in enumerate(vocabulary)
        if any(distance(typed, word[:n]) <= edits for n in range(len(word) + 1))
    ]
    sets = [matcher.starting_like(typed, edits, whole=each) for each in (True, False)]
    indexes, (is_whole, is_start) = members(sets)
    assert indexes[is_whole].tolist() == whole
    assert indexes[is_start].tolist() == indexes.tolist() == starts


@pytest.mark.parametrize(
    ("typed", "whole", "expected"),
    [
        # An edit costs 2, and 1.5 more by sound, where a second is not looked for and counts as 3.
        ("cart", True, {"cart": 0, "card": 3.5, "dart": 3.5 + 1.5, "cord": 4 + 4.5, "carton": 8.5}),
        ("ca", False, {"cart": 4.5, "card": 4.5, "carton": 4.5}),
        ("c", False, {}),
    ],
)
def test_a_near_word_costs_its_edits_by_letter_and_by_sound(typed, whole, expected):
    listed = ["cart", "card", "dart", "cord", "carton", "zebra"]
    neighbours = Neighbours("\n".join(listed), sounds=SimpleNamespace(of=str))
    indexes, costs = neighbours.near(typed, typed, whole=whole)
    assert {listed[index]: cost for index, cost in zip(indexes, costs, strict=True)} == expected


@pytest.mark.parametrize(
    "pair", ["nolij knowledge", "enuf enough", "stayshun station", "rite write"]
)
def test_spellings_by_sound_share_a_key(english, pair):
    assert len(set(map(english.language.sounds.of, pair.split()))) == 1


@pytest.mark.parametrize(
    ("before", "word"),
    [
        ("I saw hte", "the"),
        ("I liek", "like"),
        ("I will recie", "receive"),
        ("That is becuase", "because"),
        ("I saw the docter", "doctor"),
        ("I dont", "don't"),
        ("Then ill", "I'll"),
        ("At the cafe", "café"),
        ("I study fizix", "physics"),
        ("I think we shud", "should"),
        ("Then he sed", "said"),
        ("The guvament", "government"),
        ("It harms the envierment", "environment"),
        ("I know wot", "what"),
        ("We swam in the oshun", "ocean"),
        ("I like it alot", "a lot"),
        ("I go there some times", "sometimes"),
        ("I do not no", "know"),
        ("Hi Priya, I told Pirya", "Priya"),
    ],
)
def test_a_slip_still_finds_its_word(session, before, word):
    assert word in listed(session, before)


def test_a_correction_needs_a_key_and_replaces_what_was_typed(editor):
    keys(editor, "becuase I liek<tab>")
    assert editor.buffer.text == "becuase I like"


def test_exact_matches_keep_their_places(session):
    assert all(word.startswith("con") for word in listed(session, "We must con"))


def test_safe_mode_covers_corrections(session):
    assert not {"fuck", "fucking", "shit"} & {
        *listed(session, "oh fukc"),
        *listed(session, "oh siht"),
    }


def test_the_top_word_never_runs_away(session):
    text = ""
    for word in ["Then", "we", "saw", "that", "the", "form", "was", "not", "there", "in", "Tehran"]:
        for start in "tfwi":
            prefix = ""
            top = listed(session, text + start)[0]
            for letter in top.lower():
                prefix += letter
                assert listed(session, text + prefix)[0] == top or not top.lower().startswith(start)
        text += word + " "


def test_a_far_likelier_correction_does_not_pass_the_word_on_top(session):
    assert listed(session, "Thank you very lu")[0] == "lucky"
    top, *others = offered(session, "Thank you very luc").suggestions
    assert top.word == "lucky"
    assert any(each.is_correction and each.score > 2 * top.score for each in others)


def test_a_slip_in_the_corpus_is_not_offered(session, english):
    assert "definitrly" in english.vocabulary.words
    assert "definitrly" not in listed(session, "It is definitr")


def test_a_begun_word_comes_before_corrections_and_no_other_script_is_corrected(session):
    assert listed(session, "Can you suct")[0] == "suction"
    assert listed(session, "I said прив") == []


def test_two_words_are_joined_or_split_only_by_a_key(editor):
    keys(editor, "I go there some times")
    keys(editor, f"<f{[each.text for each in editor.suggestions].index('sometimes') + 1}>alot<tab>")
    assert editor.buffer.text == "I go there sometimes a lot"
    answer = json.loads(run("serve", stdin=b'{"op": "suggest", "text": "I go some times"}')[1])
    assert "sometimes" not in answer["words"]  # which replace only the last word


MISSPELT = {
    "tommorow": "tomorrow",
    "hospitle": "hospital",
    "Wensday": "Wednesday",
    "Beleive": "believe",
}
MISSPELT |= {
    "envierment": "environment",
    "infermashun": "information",
    "becuase": "because",
    "freind": "friend",
    "wierd": "weird",
}


def test_after_a_days_misspellings_none_is_offered_unless_it_is_added(open_editor, tmp_path):
    editor = open_editor(tmp_path / "a.txt")
    for before in ("my", "the", "a", "our", "his", "on", "that", "your", "for", "in"):
        keys(editor, "".join(f"It is {before} {wrong}. " for wrong in MISSPELT) + "<f7>")
    assert stored(editor)["hospitle"] == 10
    for text in ("It is my ", editor.buffer.text + "It is my "):
        for wrong, right in MISSPELT.items():
            lists = [listed(editor.session, text + wrong[:n]) for n in range(len(wrong) + 1)]
            assert wrong.lower() not in {word.lower() for each in lists for word in each}
            assert right.lower() in [word.lower() for word in lists[-1]]
    editor.session.workspace.words("en").add("hospitle", editor.session.model.lexicon)
    assert "hospitle" in listed(editor.session, "It is my hospi")


def test_a_misspellings_uses_count_toward_the_word_that_was_meant(session):
    text = "We went to see the hipopotamus. " * 3 + "We went to see the "
    assert "hippopotamus" in listed(session, text)


@pytest.mark.parametrize(
    "name",
    [
        "Priya",
        "Jaxon",
        "Shonagh",
        "kubectl",
        "baclofen",
        "StackOverflow",
        "tizanidine",
        "sertraline",
        "haemodynamic",
    ],
)
def test_a_name_or_a_term_is_no_misspelling(session, name):
    assert name in listed(session, f"I like {name}. Then {name[:3]}")


def test_the_corpus_junk_waits_to_be_begun(session, english):
    assert all(english.lexicon.is_real(word.lower()) for word in listed(session, "Ask pn", 20))


def take(editor, word):
    keys(editor, f"<f{[each.text for each in editor.suggestions].index(word) + 1}>")


@pytest.mark.parametrize(("then", "is_kept"), [("", True), ("<backspace><f10>", False)])
@pytest.mark.parametrize("private", ["", "<escape>p"])
def test_a_slip_that_was_mended_finds_its_word_first(
    open_editor, tmp_path, home, then, is_kept, private
):
    editor = open_editor(tmp_path / "a.txt")
    keys(editor, private + "I have a bote")
    first, second, *_ = (each.text for each in editor.suggestions)
    take(editor, second)
    keys(editor, then + "<f7>")
    stored(editor)
    expected = second if is_kept and not private else first
    assert listed(open_editor().session, "I have a bote")[0] == expected
    assert b"bote" not in home_bytes(home)
    run("words", "forget", second)
    assert listed(open_editor().session, "I have a bote")[0] == first


BRITISH = "My favourite colour is my neighbour's. "


@pytest.mark.parametrize(
    ("text", "policy", "expected"),
    [
        (BRITISH + "We went to the thea", {"local_spelling": "american"}, "theatre"),
        (BRITISH + "It is an hon", {}, "honour"),
        (BRITISH + "I realize we must organi", {}, "organize"),
        (BRITISH + "It is an hon", {"spelling": "american"}, "honor"),
        ("My color. We went to the thea", {"local_spelling": "british"}, "theater"),
        ("We went to the thea", {"local_spelling": "british"}, "theatre"),
        (BRITISH + "We went to the theate", {}, "theater"),
    ],
)
def test_spelling_follows_the_setting_the_document_and_the_locale(
    workspace, text, policy, expected
):
    words = listed(Session(workspace, Policy(**policy)), text)
    assert expected in words
    assert workspace.model("en").language.dialects.twins[expected] not in words


def test_the_users_habit_comes_before_the_locale(open_editor, tmp_path, monkeypatch):
    monkeypatch.setenv("LC_ALL", "en_US.UTF-8")
    assert Settings().policy(OffenceLevel.SAFE).local_spelling == "american"
    editor = open_editor(tmp_path / "a.txt")
    keys(editor, BRITISH + "<f7>")
    stored(editor)
    assert "theatre" in listed(editor.session, "We went to the thea")


def test_two_spellings_share_their_evidence(workspace):
    offers = [
        offered(Session(workspace, Policy(spelling=each)), "What is your favorite col").suggestions[
            0
        ]
        for each in ("british", "american")
    ]
    assert [each.text for each in offers] == ["colour", "color"]
    assert offers[0].score == pytest.approx(offers[1].score, rel=0.05)


@pytest.mark.parametrize(
    ("text", "slip"),
    [
        ("We could not decide weather we should stay or go.", "weather"),
        ("He ate the hole cake by himself.", "hole"),
        ("I got a letter form my sister.", "form"),
    ],
)
def test_a_real_word_that_only_the_lstm_finds_out_of_place_is_marked(session, text, slip):
    assert [word.written for word in Proofreader(session).doubts(text, 0, len(text))] == [slip]
