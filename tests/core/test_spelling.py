import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.engine import Engine
from core.methods import Method
from core.session import Session
from models.spelling.edits import EditMatcher
from tests.support import keys, listed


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
    matcher = EditMatcher("\n".join(vocabulary))
    whole = [i for i, word in enumerate(vocabulary) if distance(typed, word) <= edits]
    starts = [
        i
        for i, word in enumerate(vocabulary)
        if any(distance(typed, word[:n]) <= edits for n in range(len(word) + 1))
    ]
    assert matcher.starting_like(typed, edits, whole=True).tolist() == whole
    assert matcher.starting_like(typed, edits).tolist() == starts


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


def test_a_far_likelier_correction_does_not_pass_the_word_on_top(english):
    session = Session(Engine(english, Method(without=frozenset({"lstm"}))))
    assert listed(session, "Thank you very ce")[0] == "certainly"
    assert listed(session, "Thank you very cer")[0] == "certainly"


def test_a_slip_in_the_corpus_is_not_offered(session, english):
    assert "definitrly" in english.vocabulary.words
    assert "definitrly" not in listed(session, "It is definitr")
