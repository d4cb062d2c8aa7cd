"""One judgement of what is a word, for the list, the learnt words and the check."""

import pytest

from core.proofreader import Proofreader
from models.spelling.judge import Use
from models.text.tokens import WORD, fold
from tests.support import keys, listed, stored


def is_misspelt(model, word):
    return model.judge.verdict(word, Use()).is_misspelt


@pytest.mark.parametrize(
    "word",
    [
        "router's",
        "functors",
        "monoids",
        "unhashable",
        "deserializers",
        "reindexing",
        "tuples",
        "stdin",
        "jarek",
        "niamh's",
    ],
)
def test_forms_derivations_terms_and_names_are_words(english, word):
    assert not is_misspelt(english, word)


@pytest.mark.parametrize(
    "word", ["childs", "catched", "truely", "happyness", "runing", "accidently"]
)
def test_what_only_looks_regular_is_not(english, word):
    assert is_misspelt(english, word) or english.lexicon.is_real(word)


@pytest.mark.parametrize(
    ("wrong", "right"), [("hapy", "happy"), ("pupy", "puppy"), ("angy", "angry")]
)
def test_what_the_check_marks_is_not_offered_back(open_editor, tmp_path, wrong, right):
    editor = open_editor(tmp_path / "a.txt")
    text = f"I was {wrong} there. She is {wrong} now."
    keys(editor, text + "<f7>")
    assert wrong in stored(editor)
    doubts = Proofreader(editor.session).doubts(text, 0, len(text))
    assert [each.written for each in doubts] == [wrong, wrong]
    words = listed(open_editor().session, f"I was {wrong[:3]}")
    assert right in words
    assert wrong not in words


@pytest.mark.parametrize("text", ["Docters work here.", "We met the Docters there."])
def test_a_documents_misspelling_is_not_listed(session, text):
    words = listed(session, f"{text} Doct")
    assert "Doctors" in words
    assert "Docters" not in words


def test_a_term_of_the_documents_code_is_listed(session):
    assert "widgit" not in listed(session, "Use a widgit here. Each widg")
    assert "widgit" in listed(session, "Use a `widgit` here. Each widg")
    assert "load_settings" in listed(session, "def load_settings(path):\n    pass\n\nCall load_s")


def test_the_hints_are_many_short_and_tell_their_words_apart(english):
    sets = english.confusables.sets
    words = [word for each in sets for word in each]
    assert len(sets) >= 300
    assert len(words) == len(set(words))
    assert all(map(english.lexicon.is_real, words))
    for each in sets:
        assert len(set(each.values())) == len(each) > 1
        for hint in each.values():
            assert len(hint) <= 30
            assert each.keys().isdisjoint(WORD.findall(fold(hint)))
