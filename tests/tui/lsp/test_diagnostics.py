"""A doubtful word's mark follows it through edits."""

from benchmarks.lsp_client import position
from tui.lsp.unchecked import RECHECKED

URI = "file:///a.md"


def next_marks(client):
    found = client.wait_for(lambda m: m.get("method") == "textDocument/publishDiagnostics")
    return [each["range"] for each in found["params"]["diagnostics"]]


def hospitle_on(line):
    return [{"start": position(line, 15), "end": position(line, 23)}]


def test_a_mark_too_far_from_an_edit_to_be_checked_again_moves_with_its_word(client):
    filler = "It was a fine day.\n" * 20
    assert len(filler) > RECHECKED
    client.initialize()
    client.open(URI, f"{filler}We went to the hospitle today.\n{filler}")
    assert next_marks(client) == hospitle_on(20)
    client.change(URI, (0, 0), (0, 0), "Good morning.\n\n")
    assert next_marks(client) == hospitle_on(22)
    client.change(URI, (0, 0), (5, 0), "")
    assert next_marks(client) == hospitle_on(17)
    client.change(URI, (38, 0), (38, 0), "That is all.\n")
    assert next_marks(client) == hospitle_on(17)
