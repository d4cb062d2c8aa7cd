"""Installing the neural model, from folders and from a mock of the hub."""

import hashlib
import json
import shutil
from types import SimpleNamespace

import pytest

from core.large_model import installation, machine
from models.errors import ForewordError
from models.hub.download import fetch
from models.hub.files import HubFile, Release
from models.large_model import releases
from tests.llama import CONFIG
from tests.support import run


@pytest.fixture
def release(tiny):
    data = (tiny[0] / "model.safetensors").read_bytes()
    file = HubFile("model.safetensors", len(data), hashlib.sha256(data).hexdigest())
    return Release("tiny/model", "abc", (file,))


def test_a_download_tells_the_hub_nothing_and_stays_in_our_folder(mock_hub, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "user"))
    monkeypatch.setenv("HF_TOKEN", "a-token")
    assert run("neural", "install", "tiny/model")[0] == 0
    assert [path.name for path in tmp_path.iterdir()] == ["home"]
    sent = {name for _, headers in mock_hub.requests for name in headers}
    assert sent <= {"Host", "User-Agent", "Accept-Encoding", "Connection"}


def test_the_default_model_is_pinned(mock_hub):
    status, said, _ = run("neural", "install")
    assert status == 1  # the mock's files are not the pinned ones
    assert "from 127.0.0.1: 271 MB to fetch" in said
    assert releases.SMALL.revision in mock_hub.requests[0][0]
    assert all(file.sha256 for each in releases.PINNED.values() for file in each.files)


@pytest.mark.parametrize(
    ("fault", "cause"), [("refuse", "403"), ("break", "broke off"), ("garble", "wrong checksum")]
)
def test_a_download_that_fails_says_why_and_can_be_done_again(
    mock_hub, release, tmp_path, fault, cause
):
    mock_hub.faults.add(fault)
    with pytest.raises(ForewordError, match=cause):
        fetch(release, release.files[0], tmp_path, int)
    mock_hub.faults.clear()
    assert fetch(release, release.files[0], tmp_path, int).stat().st_size == release.size
    assert mock_hub.requests[-1][1].get("Range") == ("bytes=1000-" if fault == "break" else None)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"num_attention_heads": 8, "num_key_value_heads": 4}, "cannot be run"),
        ({"bos_token_id": None}, "bos_token_id"),
        ({"hidden_size": "wide"}, "unknown kind"),
    ],
)
def test_a_model_that_would_not_run_is_not_installed(tiny, tmp_path, home, change, cause):
    source = shutil.copytree(tiny[0], tmp_path / "source")
    (source / "config.json").write_text(json.dumps(CONFIG | change))
    status, _, error = run("neural", "install", source)
    assert (status, error.count("\n"), cause in error) == (1, 1, True)
    assert not (home / "neural").exists()


@pytest.fixture
def computer(monkeypatch):
    def with_free(disk, memory, seconds=1):
        monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=disk))
        monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(available=memory))
        monkeypatch.setattr("timeit.repeat", lambda *_, **__: [seconds])

    return with_free


@pytest.mark.parametrize(
    ("disk", "memory", "seconds", "best"),
    [
        (1e11, 1e10, 1e-4, "large"),
        (1e11, 1e10, 1, "small"),
        (4e9, 1e10, 1e-4, "medium"),
        (1e11, 6e8, 1e-4, "small"),
        (1e8, 1e10, 1e-4, None),
    ],
)
def test_the_largest_size_that_fits_and_is_quick_is_recommended(
    computer, disk, memory, seconds, best
):
    computer(disk, memory, seconds)
    assert machine.recommended() == best


@pytest.mark.parametrize(
    ("disk", "memory", "cause"),
    [
        (4e9, 1e10, "4.8 GB of disk, and 4.0 GB is free"),
        (1e11, 1e9, "of memory, and 1.0 GB is free"),
    ],
)
def test_a_size_that_will_not_fit_is_refused_before_any_download(
    computer, mock_hub, english, disk, memory, cause
):
    computer(disk, memory)
    with pytest.raises(ForewordError, match=cause):
        installation.install("large", english.folder.path, min)
    assert mock_hub.requests == []
