"""Finding sentences, as the history changes."""

import random

import pytest

from core.conversation import Conversation
from core.editing.place import Place
from core.talk.finder import Finder
from models.language import Language

ENGLISH = Language()
WORDS = ["I", "can", "cannot", "call", "turn", "tea", "me", "Mrs.", "café"]


def found(finder, typed, count=3):
    return [each.text for each in finder.find(typed, count, bool)]


def random_message(draw):
    def sentence():
        return " ".join(draw.choices(WORDS, k=draw.randrange(4))) + draw.choice(".?!")

    return " ".join(sentence() for _ in range(draw.choice([1, 1, 2, 3])))


@pytest.mark.parametrize("seed", range(5))
def test_a_finder_that_has_changed_agrees_with_one_built_afresh(seed):
    draw = random.Random(seed)
    bank = {name: [random_message(draw) for _ in range(8)] for name in "ab"}
    history = [random_message(draw) for _ in range(draw.choice([0, 400]))]
    finder = Finder(history, bank, ENGLISH)
    for _ in range(40):
        message = draw.choice([random_message(draw), draw.choice(history + bank["a"])])
        change = draw.choice(["add", "add", "remove", "remove the latest"])
        if change == "add":
            finder.add(message)
            history.insert(0, message)
        elif change == "remove":
            finder.remove(message)
            history = [each for each in history if each != message]
        else:
            finder.remove(message, only_latest=True)
            if message in history:
                history.remove(message)
        fresh = Finder(history, bank, ENGLISH)
        for typed in ("", "c", "can ", "ic", "ctm", "me tu", message[:6]):
            assert found(finder, typed, 100) == found(fresh, typed, 100)


def test_each_sentence_of_a_message_is_offered_but_a_title_ends_none():
    finder = Finder(["It hurts. Please call Mrs. Smith now."], {})
    assert set(found(finder, "", 10)) == {
        "It hurts. Please call Mrs. Smith now.",
        "It hurts.",
        "Please call Mrs. Smith now.",
    }


@pytest.mark.parametrize(
    ("typed", "is_found"),
    [
        ("COULD you ta", True),
        ("cafe", True),
        ("cafe could", True),
        ("cytm", True),
        ("ctt", True),
        ("cm", False),  # two words are skipped
        ("coulx", True),
        ("xould", False),  # a slip is not looked for in the first letter
        ("taking cafes ", True),
        ("cafe now take", True),
        ("could we go and see it", False),
        ("ctm ", False),
    ],
)
def test_a_sentence_is_found_by_its_start_a_word_or_its_initials(typed, is_found):
    assert bool(found(Finder([], {"Out": ["Could you take me to a café?"]}), typed)) == is_found


def test_a_rare_sentence_is_found_behind_many_that_start_alike():
    history = [f"I want the {n} things" for n in range(500)] + ["I want tea"]
    assert found(Finder(history, {}), "i want te") == ["I want tea"]


def test_a_removed_message_leaves_the_banks_wording():
    finder = Finder(["tea please", "???"], {"Meals": ["Tea, please."]})
    assert found(finder, "") == ["tea please"]
    finder.remove("tea please")
    assert found(finder, "") == ["Tea, please."]


def test_a_conversation_offers_a_message_at_once_and_until_it_is_deleted_or_a_secret(session):
    conversation = Conversation(session, {})
    offer = session.suggest(Place("", 0))
    for text in ("Open the window", "blue table"):
        conversation.add(text, b"t" * len(text))
    assert [each.text for each in conversation.sentences(offer)] == [
        "blue table",
        "Open the window",
    ]
    conversation.add("That is my password", b"t" * 19)
    conversation.delete("Open the window")
    assert not {"blue table", "Open the window"} & {
        each.text for each in conversation.sentences(offer)
    }
    session.workspace.writes.wait()


def test_a_word_is_found_behind_an_apostrophe_and_across_a_space():
    finder = Finder(["Donne-moi de l’eau", "Bring the bedpan"], {}, Language("fr"))
    assert found(finder, "eau ") + found(finder, "bed pan ") == [
        "Donne-moi de l’eau",
        "Bring the bedpan",
    ]


def test_the_best_match_by_words_is_found_behind_many_that_tie():
    bank = {f"Board {n}": [f"Bring the green tea number {n}"] for n in range(300)}
    assert found(Finder([], bank | {"Last": ["Some tea"]}), "tea ")[0] == "Some tea"
