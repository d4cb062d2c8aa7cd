import shutil

import pytest

from models.neural.install import install
from tests.llama import write_checkpoint


@pytest.fixture(scope="session")
def tiny(tmp_path_factory, english):
    """A checkpoint's folder, its weights, and the folder that it was prepared into."""
    folder = tmp_path_factory.mktemp("tiny")
    weights = write_checkpoint(folder / "source")
    install(str(folder / "source"), folder / "prepared", english.vocabulary, lambda _: None)
    return folder / "source", weights, folder / "prepared"


@pytest.fixture
def installed(tiny, home):
    shutil.copytree(tiny[2], home / "neural")
    return home / "neural"
