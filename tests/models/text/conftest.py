import pytest

from models.text.corpus import read_texts


@pytest.fixture
def skipped():
    return []


@pytest.fixture
def read(tmp_path, skipped):
    """The documents of a file with this name and content."""

    def read_file(name, content, encoding=None):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return [text.strip() for text in read_texts(tmp_path / name, encoding, skipped.append)]

    return read_file
