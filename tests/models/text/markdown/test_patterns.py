"""The patterns that run at each key, and parsing in pieces, agree with plain markdown-it-py."""

import random

import pytest
from markdown_it import MarkdownIt

from models.text.line_ends import line_starts, split_lines
from models.text.markdown import blocks, plain_text
from models.text.markdown.cursor import is_in_code_span, is_outside_prose
from models.text.markdown.fences import FenceCache, fence_after
from models.text.markdown.leads import hanging_indent, lead_of, quote_depth, words_start
from models.text.markdown.wrapping import opens_block

LIBRARY = MarkdownIt("commonmark")
BULLETS = ["- ", "* ", "+  ", "1. ", "12) "]
ONE_PARAGRAPH = ["paragraph_open", "inline", "paragraph_close"]
MARK = "here"  # the word of each line at which the two are compared


def random_block(draw, depth):
    """The lines of one block. Lists and quotations hold more blocks, to a depth."""
    kind = draw.choice(["paragraph", "heading", "fence", "indented", *["item", "quote"] * depth])
    if kind == "paragraph":
        later = [" " * draw.choice([0, 2, 6]) + MARK for _ in range(draw.randrange(3))]
        return [draw.choice([MARK, f"```a``` {MARK}", f"a `b` {MARK}"]), *later]
    if kind == "heading":
        return [f"## {MARK}"]
    if kind == "indented":  # after a heading, which ends any list above it
        return ["# a", "", *["    " + draw.choice(["```", MARK]) for _ in range(2)]]
    if kind == "fence":
        marks = draw.choice("`~") * draw.randint(3, 4)
        decoys = ["", MARK, f"{marks}a", marks[1:], f"     {marks}", f"- {marks}", f"> {marks}"]
        return [f"{marks}sh", *draw.choices(decoys, k=3), MARK, marks + marks[: draw.randrange(2)]]
    first, *others = random_lines(draw, depth - 1)
    if kind == "quote":
        return [f"> {line}".rstrip() for line in (first, *others)]
    bullet = draw.choice(BULLETS)
    return [bullet + first, *[(" " * len(bullet) + line).rstrip() for line in others]]


def random_lines(draw, depth):
    lines = random_block(draw, depth)
    for _ in range(draw.randrange(3)):
        lines += ["", *random_block(draw, depth)]
    return lines


@pytest.fixture(scope="module")
def documents():
    draw = random.Random(1)
    ends = ["\n", "\r\n"]
    return [draw.choice(ends).join([*random_lines(draw, 3), ""]) for _ in range(300)]


def lines_in(text, *types):
    """The numbers of the lines that the library puts in blocks of some types."""
    return {n for token in LIBRARY.parse(text) if token.type in types for n in range(*token.map)}


def marks_in(text):
    """The offset of each line's mark, by the line's number."""
    lines = enumerate(zip(line_starts(text), split_lines(text), strict=True))
    return {n: start + line.index(MARK) for n, (start, line) in lines if MARK in line}


def test_a_fence_is_open_where_the_library_has_fenced_code(documents):
    for text in documents:
        fenced = lines_in(text, "fence")
        for number, offset in marks_in(text).items():
            assert bool(fence_after(text, 0, offset + 1)) == (number in fenced), (text, number)


def test_the_cursor_is_in_code_where_the_library_has_code(documents):
    for text in documents:
        code, starts, cache = lines_in(text, "fence", "code_block"), line_starts(text), FenceCache()
        for number, offset in marks_in(text).items():
            fence = cache.fence_at(text, starts[number])
            assert is_outside_prose(text[:offset], fence) == (number in code), (text, number)


def test_reading_on_from_any_line_gives_the_same_fence(documents):
    for text in documents[:40]:
        starts = line_starts(text)
        fences = [fence_after(text, 0, start) for start in starts]
        for line in range(len(starts)):
            for later in range(line, len(starts), 3):
                assert fence_after(text, starts[line], starts[later], fences[line]) == fences[later]


def test_parsing_a_stretch_finds_the_librarys_code(documents, monkeypatch):
    monkeypatch.setattr(blocks, "CONTEXT", 10)
    for text in documents[:100]:
        code = lines_in(text, "fence", "code_block")
        for number, offset in marks_in(text).items():
            (block,) = blocks.blocks_around(text, offset, offset + 1)
            assert (block.kind.name == "CODE_BLOCK") == (number in code), (text, number)


def test_streaming_in_small_batches_drops_the_librarys_code(documents, monkeypatch):
    monkeypatch.setattr(plain_text, "BATCH", 1)
    for text in documents:
        lines, code = text.splitlines(keepends=True), lines_in(text, "fence", "code_block")
        kept = [line for number, line in enumerate(lines) if number not in code]
        assert list(plain_text.prose_lines(lines)) == kept


def test_a_span_is_open_where_the_library_has_one():
    draw = random.Random(2)
    forms = ["{}", "`{}`", "(`a {}`)", "``{} ` b``", "`` `{}` ``", "\\`{}", "`a\n{}`", "`{}\\`"]
    for _ in range(300):
        words = [f"w{number}" for number in range(5)]
        text = " ".join(draw.choice(forms).format(word) for word in words)
        (inline,) = LIBRARY.parseInline(text)
        code = " ".join(each.content for each in inline.children if each.type == "code_inline")
        for word in words:
            assert is_in_code_span(text[: text.index(word) + 1]) == (word in code), (text, word)


def test_leads_are_the_librarys_lists_and_quotations():
    draw = random.Random(3)
    for _ in range(300):
        marks = draw.choices([*BULLETS, "> ", ">"], k=draw.randrange(4))
        line = " " * draw.randrange(4) + "".join(marks) + draw.choice(["a", "-a", "1.5", "*a*"])
        tokens = LIBRARY.parse(f"{line}\n{hanging_indent(line)}\n{hanging_indent(line)}b")
        types = [token.type for token in tokens]
        first, second = (token for token in tokens if token.type == "inline")
        assert line[words_start(line) :] == first.content
        assert quote_depth(line) == types.count("blockquote_open")
        assert bool(lead_of(line).bullet) == ("list_item_open" in types)
        assert second.level == first.level, line


@pytest.mark.parametrize("word", ["-", "+", "*", "1.", "1)", "#", ">a", "```", "~~~", "==", "--"])
def test_a_word_that_would_end_a_paragraph_opens_a_block(word):
    texts = (f"a\n{word}", f"a\n{word} b")
    assert any([token.type for token in LIBRARY.parse(text)] != ONE_PARAGRAPH for text in texts)
    assert opens_block(word)
