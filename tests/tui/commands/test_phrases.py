"""`foreword phrases`."""

import json
import zipfile

import pytest

from tests.support import run

BOARD = {
    "format": "open-board-0.1",
    "name": "Drinks",
    "locale": "en",
    "buttons": [
        {"id": 1, "label": "tea", "vocalization": "I would like\nsome tea"},
        {"id": 2, "label": "# 1 fan"},
        {"id": 3, "label": "More", "load_board": {"path": "b.obf"}},
        {"id": 4, "label": "a", "action": "+a"},
        {"id": 5, "label": ":milk"},
    ],
    "grid": {"rows": 2, "columns": 3, "order": [[2, None, 1], [3, 4, 5]]},
    "strings": {"en": {":milk": "Milk, please"}},
}


@pytest.mark.parametrize("name", ["a.obf", "a.obz"])
def test_open_board_files_join_the_bank_once(tmp_path, open_talk, name):
    (tmp_path / "a.obf").write_text(json.dumps(BOARD), "utf-8-sig")
    with zipfile.ZipFile(tmp_path / "a.obz", "w") as archive:
        archive.writestr("manifest.json", json.dumps({"root": "boards/a.obf"}))
        archive.write(tmp_path / "a.obf", "boards/a.obf")
    assert [run("phrases", "import", tmp_path / name)[1][:7] for _ in range(2)] == [
        "Added 3",
        "Added 0",
    ]
    bank = open_talk().conversation.bank
    assert bank["Drinks"] == ["# 1 fan", "I would like some tea", "Milk, please"]
    assert "I need suction." in bank["Equipment"]


@pytest.mark.parametrize(
    "content", [b"", b"[]", b'{"buttons": []}', b'{"buttons": [1]}', b"PK\3\4"]
)
def test_a_bad_board_gets_one_line_and_changes_nothing(tmp_path, home, content):
    (tmp_path / "a.obf").write_bytes(content)
    status, _, error = run("phrases", "import", tmp_path / "a.obf")
    assert (status, error.count("\n"), home.exists()) == (1, 1, False)


def test_a_carer_can_edit_the_bank_in_any_editor(open_talk, home):
    assert run("phrases")[1] == f"{home / 'phrases.txt'}\n"
    (home / "phrases.txt").write_bytes("Café time\r\n\r\n#Pets\r\n Feed Rex \r\n".encode("utf-16"))
    assert open_talk().conversation.bank == {"Phrases": ["Café time"], "Pets": ["Feed Rex"]}
    (home / "phrases.txt").write_bytes(b"\0\1")
    assert "phrases.txt" in open_talk().notices.message
