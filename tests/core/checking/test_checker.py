"""What the check marks, for whom, and what it offers instead."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from core.checking.checker import LEAST_ODDS
from core.checking.markup import Markup
from core.checking.suspects import Kind
from core.editing.place import Place
from core.learning.origins import TYPED
from core.policy import OffenceLevel, Policy
from core.proofreader import Proofreader
from core.session import Session
from tests.support import keys, stored

# All model-written.
GOOD = (
    "The parser reads each line of the file and builds a tree from it. When the input ends early, "
    "it reports the place and goes on with the next block. Most of this work is done only once. "
)
POOR = "My freind and I went to the hospitle. It was realy wierd becuase evryone was verry quiet. "
BORDERLINE = "Then we went to there house"


def doubts(session, text, markup=Markup.MARKDOWN):
    return list(Proofreader(session).doubts(text, 0, len(text), markup))


def marked(session, text):
    return [each.written for each in doubts(session, text)]


def offered_for(session, text):
    return [each.text for each in doubts(session, text)[-1].replacements]


@pytest.mark.parametrize(
    ("text", "written", "meant"),
    [
        ("We saw the the dog.", "the the", "the"),
        (f"{GOOD[:64]}, for the\nthe sake of it.", "the\nthe", "the"),
        ("I would of gone.", "of", "have"),
        ("The bus was to slow for me.", "to", "too"),
        ("It was to slow.", "to", "too"),
        ("I think they was late.", "was", "were"),
        ("I ate a apple.", "a", "an"),
        ("I want go home now.", "go", "to go"),
        ("We all played to gether.", "to gether", "together"),
        ("It has two new cpus in it.", "cpus", "CPUs"),
        ("I met alot of people.", "alot", "a lot"),
        ("# The French Revolushun", "Revolushun", "Revolution"),
        ("She had had enough, and would of course leave.", None, None),
        ("Is the router's cable loose? I had lunch with Jarek.", None, None),
        ("Yours sincerely,\nSam", None, None),
        ("See the apendix.", "apendix", "appendix"),
        ("The aim was to slow the car.", None, None),
        ("We flew to Bora Bora. It was very very hot.", None, None),
    ],
)
def test_a_slip_is_marked_with_what_was_meant_first(session, text, written, meant):
    found = [(each.written, each.replacements[0].text) for each in doubts(session, text)]
    assert found == ([(written, meant)] if written else [])


@pytest.mark.parametrize("word", ["refference", "vaiable", "interpritation", "perametres"])
def test_a_good_spellers_misspelling_is_marked(session, word):
    assert marked(session, GOOD * 20 + f"Each call gets its own {word} from the list.") == [word]


def test_technical_prose_is_left_in_peace(session):
    text = (
        "Under the hood, the dict gives an iterator over its keys. The map is surjective, so it "
        "has a section. A list is unhashable, and both CPUs run the deserializers in turn."
    )
    assert marked(session, GOOD * 3 + text) == []


def test_a_term_is_left_alone_if_the_code_has_it_or_a_good_speller_keeps_to_it(session):
    once = GOOD * 10 + "Each quibbet has a name. "
    assert marked(session, once) == ["quibbet"]
    assert marked(session, once + "Call `quibbet()` to make some quibbets.") == []
    assert marked(session, once + "A quibbet is small. Drop the quibbet, and get a quibbet.") == []
    assert marked(session, POOR + "My siter came. " * 4).count("siter") == 4


def test_a_missing_space_makes_no_term_of_a_misspelling(session):
    assert marked(session, "I saw my freind.he was out. My freind came later.") == ["freind"]


def test_the_same_doubt_is_marked_for_a_poor_speller_and_not_for_a_good_one(session):
    assert "there" in marked(session, POOR + BORDERLINE)
    assert "there" not in marked(session, GOOD * 60 + BORDERLINE)


def test_a_short_text_starts_from_the_users_record(open_editor, tmp_path, session):
    def is_marked_after_saving(name, text):
        editor = open_editor(tmp_path / name)
        editor.document.composer.insert(text, TYPED * len(text))
        keys(editor, "<f7>")
        stored(editor)
        return "there" in marked(session, BORDERLINE)

    assert "there" in marked(session, BORDERLINE)
    plain = "".join(f"{GOOD}This is part {word}. " for word in ("one", "two", "three")) * 60
    assert not is_marked_after_saving("a.txt", plain)
    slips = ["freind", "hospitle", "wierd", "becuase", "evryone", "verry", "beleive", "tommorow"]
    poor = "".join(f"We {verb} {slip} now. " for verb in ("say", "like", "hear") for slip in slips)
    assert is_marked_after_saving("b.txt", poor * 20)


def test_mending_the_misspellings_does_not_make_the_writer_seem_better(session):
    mended = GOOD * 60 + BORDERLINE
    assert marked(session, mended) == []
    for word in [
        "freind",
        "hospitle",
        "wierd",
        "becuase",
        "evryone",
        "verry",
        "beleive",
        "tommorow",
        "untill",
        "dissapear",
    ]:
        for slip in (word, word + "e", word + "h"):
            for doubt in doubts(session, slip):
                offer = session.replacements(Place(slip, doubt.end), doubt)
                session.note_taken(offer, offer.suggestions[0])
    assert marked(session, mended) == ["there"]


def test_a_list_of_replacements_is_not_padded(session):
    assert offered_for(session, "We went to the hospitle today.") == ["hospital"]


def test_replacements_keep_to_safe_mode_and_the_blocked_words(workspace, session):
    text = "He is such a basterd."
    assert (
        offered_for(Session(workspace, Policy(level=OffenceLevel.EVERYTHING)), text)[0] == "bastard"
    )
    assert "bastard" not in offered_for(session, text)
    workspace.words("en").block("hospital")
    assert "hospital" not in offered_for(session, "We went to the hospitle today.")


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("My neighbour has a favourite. I like the collor of it.", "colour"),
        ("My neighbor has a favorite. I like the collor of it.", "color"),
        ("It’s late, and I dont know.", "don’t"),
        ("I met Zorblatt, and Zorblatt knew me. I like zorblat a lot.", "Zorblatt"),
        ("I take baclofin for my legs.", "baclofen"),
    ],
)
def test_a_replacement_is_written_as_this_writer_would(session, text, first):
    assert offered_for(session, POOR + text)[0] == first


def test_a_span_has_the_doubts_that_the_whole_text_has_there(session):
    text = (POOR + "We saw the the dog. " + BORDERLINE + ".\n\n") * 8
    whole, proofreader = doubts(session, text), Proofreader(session)
    parts = [
        d for first in range(0, len(text), 97) for d in proofreader.doubts(text, first, first + 97)
    ]
    assert [each[:3] for each in parts] == [each[:3] for each in whole]


PIECES = [*"`$\\{}[]()<>:-#_*\n\r\t \xad.", "hospitle", "the", "the ", "I", "::\n", ".. ", "é", "1"]


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join), st.sampled_from(Markup))
def test_any_text_has_doubts_that_are_in_order_and_apart(session, text, markup):
    done = 0
    for each in doubts(session, text, markup):
        assert done <= each.start < each.end
        assert each.written == text[each.start : each.end] == each.written.strip()
        done = each.end


def test_the_least_odds_are_read_with_the_weights(session, english, monkeypatch):
    monkeypatch.setitem(english.language.slips[LEAST_ODDS], Kind.NO_WORD, 100)
    assert marked(session, "We went to the hospitle today.") == []
