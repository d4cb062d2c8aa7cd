"""Every language has quick replies that a voice can speak."""

import shutil
import subprocess

import pytest

from models.language import Language, catalogue
from models.text.tokens import WORD

CODES = list(catalogue()["known"])


@pytest.mark.parametrize("code", CODES)
def test_a_language_has_four_different_replies_in_words(code):
    replies = Language(code).replies
    assert list(replies) == ["yes", "no", "wait", "call"]
    assert all(WORD.search(text) and not text.isupper() for text in replies.values())
    assert len(set(replies.values())) == 4


def test_the_replies_are_the_languages_own():
    assert Language("sv").replies == {
        "yes": "Ja",
        "no": "Nej",
        "wait": "Vänta, jag skriver",
        "call": "Jag behöver hjälp!",
    }


@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="needs espeak-ng")
@pytest.mark.parametrize("code", CODES)
def test_espeak_has_sounds_for_each_reply(code):
    language = Language(code)
    for text in language.replies.values():
        command = ["espeak-ng", "-v", language.facts.get("voice", code), "-q", "-x", "--stdin"]
        done = subprocess.run(command, input=f"{text}\n".encode(), capture_output=True, check=True)
        assert done.stdout.strip()
        assert b"(en)" not in done.stdout  # its sign that it fell back on English
