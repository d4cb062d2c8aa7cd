"""The language server, through the protocol alone."""

import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lsprotocol.types import Position

from benchmarks.lsp_client import Client, position
from core.session import Session
from models.text.line_ends import split_lines
from tests.support import MAIN, listed, run
from tui.lsp.document import ServedDocument
from tui.lsp.language_ids import served_markup
from tui.lsp.positions import Positions


@pytest.fixture
def start():
    clients = []

    def started(*options, **capabilities):
        clients.append(Client([sys.executable, MAIN, "lsp", *options], **capabilities))
        return clients[-1]

    yield started
    for each in clients:
        each.child.kill()
        each.child.communicate()


def labels(items):
    return [item["label"] for item in items]


def doubts(client):
    found = client.wait_for(lambda m: m.get("method") == "textDocument/publishDiagnostics")
    return found["params"]["diagnostics"]


def type_in(client, uri, column, text):
    for at, letter in enumerate(text, column):
        client.change(uri, (0, at), (0, at), letter)


def test_completions_are_the_editors_list_with_ranges_and_scores(start, session):
    client, text = start(), "Hi.\r\n😀 That is becuase"
    client.open("file:///a.md", text)
    client.open("file:///b.txt", "Thank you very m", "plaintext")
    client.open("file:///c.py", "Thank you very m", "python")
    place = {"textDocument": {"uri": "file:///a.md"}, "position": position(1, 18)}
    answer = client.ask("textDocument/completion", **place)["result"]
    best = answer["items"][0]
    assert answer["isIncomplete"]
    assert labels(sorted(answer["items"], key=lambda item: item["sortText"])) == listed(
        session, text
    )
    assert best["textEdit"] == {
        "newText": "because",
        "range": {"start": position(1, 11), "end": position(1, 18)},
    }
    assert best["filterText"] == "becuase"
    assert "the built-in neural model" in best["documentation"]["value"]
    assert labels(client.complete("file:///b.txt", 0, 16))[0] == "much"
    assert client.complete("file:///c.py", 0, 16) == []
    assert client.close() == 0


def test_bad_messages_and_a_cancellation_stop_nothing(start):
    support = {"completionItem": {"resolveSupport": {"properties": ["documentation"]}}}
    client = start(textDocument={"completion": support})
    client.open("file:///a.md", "Thank you very m")
    for body in (b"{", b"[]", b"\xff", b'{"jsonrpc": "2.0"}'):
        client.send(body)
    assert "error" in client.ask("textDocument/completion", position=3)
    assert "error" in client.ask("no/suchMethod", a=1)
    assert "error" in client.ask(
        "workspace/executeCommand", command="foreword.add", arguments=["a b"]
    )
    place = {"textDocument": {"uri": "file:///a.md"}, "position": position(0, 9)}
    client.tell("$/cancelRequest", id=client.request("textDocument/completion", **place))
    client.change("file:///nowhere.md", (0, 0), (0, 0), "x")
    best = client.complete("file:///a.md", 7, 99)[0]
    assert (best["label"], "documentation" in best) == ("much", False)
    assert (
        "score" in client.ask("completionItem/resolve", **best)["result"]["documentation"]["value"]
    )


def test_a_doubtful_word_can_be_replaced_or_added(start):
    client, uri = start(), "file:///a.tex"
    client.open(uri, "See \\ref{freind} or $freind$.\nWe went to the hospitle today.", "latex")
    (doubt,) = doubts(client)
    assert doubt["range"] == {"start": position(1, 15), "end": position(1, 23)}
    asked = {"textDocument": {"uri": uri}, "range": doubt["range"], "context": {"diagnostics": []}}
    best, *_, add, block = client.ask("textDocument/codeAction", **asked)["result"]
    assert best["edit"]["changes"][uri] == [{"range": doubt["range"], "newText": "hospital"}]
    assert block["command"]["command"] == "foreword.block"
    client.ask("workspace/executeCommand", **add["command"])
    assert doubts(client) == []


@pytest.mark.parametrize("options", [[], ["--private"]])
def test_a_save_learns_what_was_typed_or_taken_and_not_what_was_pasted(start, tmp_path, options):
    client, uri = start(*options), (tmp_path / "a.md").as_uri()
    client.open(uri, "Opened. ")
    type_in(client, uri, 8, "Thank you very m")
    client.complete(uri, 0, 24)
    client.change(uri, (0, 23), (0, 24), "much")
    client.change(uri, (0, 27), (0, 27), " pasted text ")
    type_in(client, uri, 40, "`coded` the")
    client.tell("textDocument/didSave", textDocument={"uri": uri})
    client.close()
    assert set(run("words", "list")[1].split()[::2]) == (
        set() if options else {"thank", "you", "very", "much", "the"}
    )


def test_a_phrase_is_an_inline_completion(start, tmp_path):
    (tmp_path / "a.txt").write_text(
        "".join(
            f"Line {w}. Please turn my pillow over now.\n" for w in ("one", "two", "six", "ten")
        )
    )
    run("learn", tmp_path / "a.txt")
    client = start()
    client.open("file:///a.md", "Please turn my p")
    asked = {"textDocument": {"uri": "file:///a.md"}, "position": position(0, 16)}
    (item,) = client.ask("textDocument/inlineCompletion", **asked, context={"triggerKind": 1})[
        "result"
    ]
    assert item["insertText"] == "pillow over now."


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("markdown", "a +`b -c` d+ [e+](f-) +\n```py-\ng -\n```\nh+\n\n    i-\n\n- j\n    k+"),
        ("gitcommit", "a+\n\nb+\n# c-\n# ---- >8 ----\nd-"),
        ("mail", "To: a-\nSubject: b+\n\n> c-\nd+"),
        ("rst", "a+ ``b-`` c+::\n\n  d-\n\ne+\n.. f-"),
        (
            "latex",
            "a+ \\emp- \\emph{b+} \\cite{c-} $d-$ e+ \\$ f+\n"
            "\\begin{verbatim}\ng-\n\\end{verbatim} h+",
        ),
    ],
)
def test_code_is_told_from_prose(workspace, language, text):
    """The cursor is in prose at each +, and in code at each - that follows a letter."""
    marks = [at for at, c in enumerate(text) if c == "+" or (c == "-" and text[at - 1].isalpha())]
    document = ServedDocument(
        Session(workspace), text, None, served_markup(language, None), "utf-16"
    )
    assert [document.is_code(at) for at in marks] == [text[at] == "-" for at in marks]


texts = st.lists(st.sampled_from(["a", "é", "😀", "\n", "\r\n", "\r", "\f"]), max_size=12).map(
    "".join
)


@given(
    texts,
    st.lists(st.tuples(st.integers(0, 6), st.integers(0, 4), texts)),
    st.sampled_from(["utf-8", "utf-16", "utf-32"]),
)
def test_positions_stay_right_through_changes(text, changes, encoding):
    positions = Positions(encoding)
    for line, letters, new in changes:
        lines = split_lines(text)
        before = lines[line][:letters] if line < len(lines) else ""
        units = {"utf-8": len(before.encode()), "utf-32": len(before)}
        asked = Position(line, units.get(encoding, len(before) + before.count("😀")))
        offset = positions.offset(text, asked)
        if line < len(lines):
            assert split_lines(text[:offset]) == [*lines[:line], before]
            assert positions.position(text, offset) == asked
        positions.hold_before(text, offset)
        text = text[:offset] + new + text[offset:]


def test_a_file_of_secrets_teaches_nothing(start, tmp_path):
    client = start()
    for name, word in (("pass.Xa81LmQ0/bank.txt", "walrus"), ("note.txt", "penguin")):
        uri = (tmp_path / name).as_uri()
        client.open(uri, "", "plaintext")
        type_in(client, uri, 0, word)
        client.tell("textDocument/didSave", textDocument={"uri": uri})
    notice = client.wait_for(lambda message: message.get("method") == "window/showMessage")
    assert "holds secrets" in notice["params"]["message"]
    client.ask("shutdown")
    client.tell("exit")
    client.child.wait()
    assert run("words", "list")[1] == "penguin\t1\n"


def test_a_remembered_text_is_a_completion_from_its_digits(start):
    run("words", "add", "7 Tansy Mews\nLeeds")
    client = start()
    client.open("file:///a.txt", "Come to 7 T", "plaintext")
    place = {"textDocument": {"uri": "file:///a.txt"}, "position": position(0, 11)}
    best = client.ask("textDocument/completion", **place)["result"]["items"][0]
    assert best["textEdit"] == {
        "newText": "7 Tansy Mews\nLeeds",
        "range": {"start": position(0, 8), "end": position(0, 11)},
    }


def test_all_of_a_long_file_is_checked(start):
    client, lines = start(), ["We went to the hospital today, and then we came home."] * 1200
    client.open("file:///a.md", "\n\n".join([*lines, "It was the the end."]))
    while not (found := doubts(client)):
        pass
    assert [each["range"]["start"] for each in found] == [position(2400, 7)]
