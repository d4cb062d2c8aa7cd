"""Every reader of Markdown agrees on where a block of code ends."""

import pytest
from lsprotocol import types

from core.editing.place import Place
from core.editing.reflow import reflow_paragraph
from core.proofreader import Proofreader
from core.session import Session
from models.errors import ForewordError
from models.text.corpus import find_files, read_all
from tests.support import keys
from tui.lsp.document import ServedDocument
from tui.lsp.language_ids import served_markup

CODE, PROSE = "the freind", "I went to the hospitle"
BLOCKS = [
    "```\n{}\n```",
    "~~~ sh\n{}\n~~~",
    "````\n```\n{}\n````",
    "~~~\n```\n{}\n~~~~",
    "```\n```py\n{}\n```",
    "- a\n\n  ```\n{}\n  ```",
    "1. ```\n{}\n   ```",
    "> ```\n> {}\n> ```",
    "> ~~~\n> {}",
    "- a\n  - > 1. ```\n    >    {}\n    >    ```",
    "```\n    ```\n{}\n```",
    "    ```\n    {}",
    "- a\n\n      {}",
    ">     {}",
    "!!! note\n\n        {}",
    "```a``` b\n\n```\r\n{}\r\n``` \r",
]


@pytest.fixture(params=BLOCKS)
def text(request):
    return f"{request.param.format(CODE)}\n\n{PROSE}"


def test_the_check(session, text):
    assert [word.end for word in Proofreader(session).doubts(text + ".", 0, len(text))] == [
        len(text)
    ]


def test_the_language_server(workspace, text):
    document = ServedDocument(
        Session(workspace), text, None, served_markup("markdown", None), "utf-16"
    )
    places = [text.index(CODE) + 3, len(text)] * 2
    assert [document.is_code(at) for at in places] == [True, False] * 2
    assert [each.end for each in document.find_doubts(text, 0, len(text))] == [len(text)]


def test_the_language_server_follows_a_fence_that_is_written_far_above(workspace):
    text = "a\n" * 500
    document = ServedDocument(
        Session(workspace), text, None, served_markup("markdown", None), "utf-16"
    )
    seen = []
    for above in ("", "~~~\n", "~~~\n\n", "~~~\n", ""):
        document.change(types.TextDocumentContentChangeWholeDocument(above + text))
        seen.append(document.is_code(len(document.text)))
    assert seen == [False, True, False, True, False]


def test_reflow(text):
    with pytest.raises(ForewordError, match="no paragraph"):
        reflow_paragraph(Place(text, text.index(CODE)), 9, "\n")
    assert reflow_paragraph(Place(text, len(text)), 9, "\n").text == "I went to\nthe\nhospitle"


def test_spacing(open_editor, text):
    for before, written in ((text[: text.index(CODE)], "much.one"), (text + " ", "much. one")):
        editor = open_editor(sentence_capitals=False)
        editor.paste(before)
        keys(editor, "very muc<tab>.one")
        assert editor.buffer.text.endswith(written)


def test_training(text, tmp_path):
    (tmp_path / "a.md").write_bytes(text.encode())
    (read,) = read_all(find_files([tmp_path / "a.md"]), print)
    assert (CODE in read.text, read.text.endswith(PROSE)) == (False, True)


@pytest.mark.parametrize(
    "above", ["The end.\n\n~~~\n\n", "~~~ Two ~~~\n", "Title\r\n~~~~~\r\n\r\n"]
)
def test_a_rule_of_tildes_does_not_end_the_check(session, above):
    text = f"{above}{PROSE}."
    assert [word.written for word in Proofreader(session).doubts(text, 0, len(text))] == [
        "hospitle"
    ]
