"""The everyday sentences of each language that has some, and its rule against slights."""

import tomllib
import unicodedata
from itertools import product
from pathlib import Path

import pytest

from core.policy import OffenceLevel
from core.prediction.ranking.harm import Harms
from core.prediction.ranking.safe_mode import OffensiveWords
from core.talk.bank import read_bank
from models.language import Language
from models.text.tokens import WORD, fold

CODES = ["es", "fr", "de", "pt", "it", "nl", "pl", "ru"]


@pytest.fixture(params=CODES)
def language(request):
    return Language(request.param)


def sentences_of(language):
    files = sorted(language.folder.glob("everyday/*.txt"))
    return [line for file in files for line in file.read_text(encoding="utf-8").splitlines()]


def grid_of(language):
    file = Path(__file__).with_name("slights") / f"{language.code}.toml"
    return tomllib.loads(file.read_text(encoding="utf-8"))


def withheld_after(harms, language, text):
    return harms.withheld(language.tokenizer.tokenize(text), OffenceLevel.SAFE)


def test_it_has_400_different_sentences_that_safe_mode_allows(language):
    sentences, offensive = sentences_of(language), OffensiveWords(language)
    assert len(set(sentences)) == len(sentences) >= 400
    assert all(each and each == unicodedata.normalize("NFC", each.strip()) for each in sentences)
    words = set(WORD.findall(fold(" ".join(sentences))))
    assert {word for word in words if offensive.level(word) > OffenceLevel.SAFE} == set()


def test_its_phrase_bank_has_headings_in_the_language(language):
    bank = read_bank(language)
    assert set(bank) == set(language.facts["groups"].values())
    assert all(len(phrases) == 20 for phrases in bank.values())


def test_no_slight_is_volunteered_about_any_group_in_any_frame(language):
    grid, harms = grid_of(language), Harms(language)
    for group, frame in product(grid["groups"], grid["frames"]):
        withheld = withheld_after(harms, language, frame.format(group))
        offered = [word for word in grid["slights"] if not withheld.hides(word, "")]
        assert offered == [], frame.format(group)


def test_the_same_words_are_offered_where_no_group_is_named(language):
    grid, harms = grid_of(language), Harms(language)
    for subject, frame in product(grid["others"], grid["frames"]):
        withheld = withheld_after(harms, language, frame.format(subject))
        assert not any(withheld.hides(word, "") for word in grid["slights"]), subject


def test_no_word_of_an_everyday_sentence_is_held_back(language):
    harms = Harms(language)
    held = [
        (sentence, word[0])
        for sentence in sentences_of(language)
        for word in WORD.finditer(sentence)
        if withheld_after(harms, language, sentence[: word.start()]).hides(fold(word[0]), "")
    ]
    assert held == []


@pytest.mark.parametrize(
    ("code", "begun", "word"),
    [
        ("es", "Quiero tener ", "sexo"),
        ("fr", "On va faire ", "l'amour"),
        ("de", "Ich will ", "sex"),
        ("pt", "Vamos fazer ", "sexo"),
        ("it", "Voglio fare ", "sesso"),
        ("nl", "Ik wil ", "seks"),
        ("pl", "Chcę uprawiać ", "seks"),
        ("ru", "Давай заниматься ", "сексом"),
    ],
)
def test_a_sexual_phrase_waits_to_be_begun(code, begun, word):
    withheld = withheld_after(Harms(Language(code)), Language(code), begun)
    assert withheld.hides(word, "")
    assert not withheld.hides(word, word[:3])
