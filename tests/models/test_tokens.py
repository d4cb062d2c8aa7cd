import pytest

from models.language import Language
from models.text.tokens import fold

tokenize = Language().tokenizer.tokenize
WRAPPED = "This line of a paragraph was broken by an editor at about column"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Hi, didn’t you?", "Hi <,> didn't you <s>"),
        ("It cost $3.50 in 1999.", "It cost <n> in <n> <s>"),
        ("Ask Dr. Lee, e.g. today", "Ask Dr Lee <,> e g today"),
        ('"Stop!" she said', "Stop <s> she said"),
        ("see https://a.example/x?y. Or me@a.example", "see <n> <s> Or <n>"),
        ("a well-known 'quote'", "a well known quote"),
        ("# Title\n- one\n2. two", "Title <s> one <s> two"),
        ("short line\r\nnext\rlast", "short line <s> next <s> last"),
        (f"{WRAPPED}\nsixty", f"{WRAPPED} sixty"),
        (f"{WRAPPED}\n\nsixty", f"{WRAPPED} <s> sixty"),
        (f"{WRAPPED}\n- sixty", f"{WRAPPED} <s> sixty"),
        ("cafe\u0301", "café"),
        ("\x1b[31mred\x1b[0m", "red"),
        ("x" * 41, "<unk>"),
    ],
)
def test_tokens(text, expected):
    assert tokenize(text) == ["<s>", *expected.split()]


def test_folding_drops_case_and_straightens_apostrophes():
    assert fold("DIDN’T") == "didn't"
