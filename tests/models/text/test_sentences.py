"""Where sentences begin and end."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from models.language import Language
from models.text.sentences import sentence_spans, split_sentences

TOKENIZER = Language().tokenizer
WRAPPED = "This line is long enough to have been wrapped by an editor, so it"


@pytest.mark.parametrize(
    "sentences",
    [
        [],
        ["Please call Mrs. Smith now."],
        ["It hurts.", "Ask Dr. Lee!", "why not?"],
        ["Come at 5 p.m. or later.", "Tea, cake etc.", "Then go."],
        ["Well... perhaps.", "“No.”", "Is it up?"],
        ["Are you ok.", "I am."],
    ],
)
def test_a_line_is_split_where_the_tokenizer_ends_a_sentence(sentences):
    assert split_sentences(f" {'  '.join(sentences)} ", TOKENIZER) == sentences


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_line_ends_a_sentence_unless_it_is_wrapped(line_end):
    sentences = ["Shopping", f"{WRAPPED}{line_end}goes on", "Milk"]
    assert split_sentences(line_end.join(sentences), TOKENIZER) == sentences


@given(st.lists(st.sampled_from(["a", "Go", "Dr", "etc", *'.?…।")  \t\n\r'])).map("".join))
def test_the_short_cut_for_one_sentence_changes_nothing(text):
    spans = sentence_spans(text, TOKENIZER)
    assert split_sentences(text, TOKENIZER) == [text[start:end] for start, end in spans]
