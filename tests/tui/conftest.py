import pytest


@pytest.fixture
def note(tmp_path):
    (tmp_path / "note.txt").write_text("old")
    return tmp_path / "note.txt"
