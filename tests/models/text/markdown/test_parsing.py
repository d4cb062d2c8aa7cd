"""What the parser finds, and how little of a long text it is given."""

import subprocess
import sys
from itertools import cycle, islice
from pathlib import Path

import pytest

from models.text.markdown import parser
from models.text.markdown.blocks import blocks_around, blocks_of
from models.text.markdown.inline import non_prose
from models.text.markdown.plain_text import prose_lines
from tests.support import MAIN


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a `b` ``c ` d`` \\`e", ["`b`", "``c ` d``"]),
        ("> a `b\r\n> c` d", ["`b\r\n> c`"]),
        ('[a `b`](c_(d) "e") [f] (g)', ["`b`", '(c_(d) "e")']),
        ("[![a `b`](c)](file:///d)", ["(c)", "(file:///d)"]),
        (
            "<div>\na <b\nc='d'> 1 < 2 > 0 <http://e.example>",
            ["<div>", "<b\nc='d'>", "<http://e.example>"],
        ),
        ("| `a` | b ` |\n|---|---|\n| c ` | d |", ["`a`"]),
        ("# a `b`\n\n[c]: d\n", ["`b`", "[c]: d\n"]),
        ("``One,'' he said, and ``$2$''. ``a = ''`` ``f('')``", ["``a = ''``", "``f('')``"]),
        ("To buy:\n\n    - milk\n", []),
        ("> " * 30 + "`a`", ["`a`"]),
    ],
)
def test_what_is_not_prose(text, expected):
    parts = non_prose(text, blocks_of(text, 0, len(text)))
    assert [text[part.start : part.end] for part in parts] == expected


def test_training_keeps_a_span_of_code_and_drops_targets_and_tags():
    lines = ["Use `<b>` in <i>[this](a.md)</i>.\n", "\n", "    code\n"]
    assert "".join(prose_lines(lines)) == "Use `<b>` in [this].\n\n"


@pytest.mark.parametrize("lines", [["Words.\n", "\n"], ["word " * 200 + "\n"]])
def test_training_reads_a_file_without_an_end(lines):
    assert list(islice(prose_lines(cycle(lines)), len(lines))) == lines


@pytest.mark.parametrize(
    ("opening", "piece", "kind"),
    [
        ("", "Some words.\n\n", "PARAGRAPH"),
        ("", "- an item\n", "PARAGRAPH"),
        ("", "word ", "PARAGRAPH"),
        ("```\n", "code\n\n", "CODE_BLOCK"),
        ("> ```\n", "> code\n", "CODE_BLOCK"),
    ],
)
def test_only_the_text_near_a_stretch_is_parsed(monkeypatch, opening, piece, kind):
    parsed, block_tokens = [], parser.block_tokens
    monkeypatch.setattr(parser, "block_tokens", lambda s: parsed.append(s) or block_tokens(s))
    text = opening + piece * 100_000
    middle = len(opening + piece * 50_000)
    assert [block.kind.name for block in blocks_around(text, middle, middle + 1)] == [kind]
    assert len("".join(parsed)) < 15_000


def test_the_library_is_not_imported_before_it_is_needed():
    imports = "import sys, core.edit_planner, core.proofreader, models.text.corpus"
    script = f"{imports}; sys.exit('markdown_it' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], cwd=Path(MAIN).parent).returncode == 0
