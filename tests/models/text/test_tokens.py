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
        ('"Stop!" she said', "Stop <,> she said"),
        ('"Stop!" "Why?" Then "no." and', "Stop <s> Why <s> Then no <s> and"),
        ("tea, milk, etc. with it, etc. Then", "tea <,> milk <,> etc with it <,> etc <s> Then"),
        ("It was... fine… Really... I", "It was <,> fine <s> Really <,> I"),
        ("on Jan. 5 at 3 p.m. or approx. ", "on Jan <n> at <n> p m or approx"),
        ("at 5 p.m.\nor so...\nyes", "at <n> p m <s> or so <s> yes"),
        (
            "I sat. so did I. J. Doe of the U.S. Army",
            "I sat <s> so did I <s> J Doe of the U S Army",
        ),
        ("मैं हिन्दी बोलता हूँ। ठीक", "मैं हिन्दी बोलता हूँ <s> ठीक"),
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


def test_a_chunk_ends_a_sentence_as_its_tokens_do():
    tokenizer = Language().tokenizer
    for chunk in ("etc.", "etc.)", "so...", 'no!"', "5p.m.", "Dr.", "end.", "end", "a,"):
        for following in ("and", "And", "I", "5", '"And'):
            is_end = "<s>" in tokenize(f"x {chunk} {following}")[1:]
            assert tokenizer.ends_sentence(chunk, following) == is_end, (chunk, following)
