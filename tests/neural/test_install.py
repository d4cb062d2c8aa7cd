"""Installing the neural model, from folders and from a mock of the hub."""

import hashlib
import json
import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from models.errors import ForewordError
from models.neural import hub
from tests.llama import CONFIG
from tests.support import run


@pytest.fixture
def mock_hub(tiny, monkeypatch):
    """Serves the tiny checkpoint as `tiny/model`. Its `faults` say how to go wrong."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.requests.append((self.path, dict(self.headers)))
            names = [{"rfilename": file.name} for file in tiny[0].iterdir()]
            data = json.dumps({"sha": "abc", "siblings": names}).encode()
            if "/resolve/" in self.path:
                data = (tiny[0] / self.path.rpartition("/")[2]).read_bytes()
            start = int(self.headers.get("Range", "bytes=0-")[6:-1])
            self.send_response(403 if "refuse" in server.faults else 206 if start else 200)
            self.send_header("Content-Length", str(len(data) - start))
            self.end_headers()
            data = data[::-1] if "garble" in server.faults else data
            self.wfile.write(data[start : 1000 if "break" in server.faults else None])

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.faults, server.requests = set(), []
        server.handle_error = lambda *_: None  # a client that hangs up
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server
        server.shutdown()


@pytest.fixture
def release(tiny):
    data = (tiny[0] / "model.safetensors").read_bytes()
    file = hub.HubFile("model.safetensors", len(data), hashlib.sha256(data).hexdigest())
    return hub.Release("tiny/model", "abc", (file,))


def test_a_download_tells_the_hub_nothing_and_stays_in_our_folder(mock_hub, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "user"))
    monkeypatch.setenv("HF_TOKEN", "a-token")
    assert run("neural", "install", "tiny/model")[0] == 0
    assert [path.name for path in tmp_path.iterdir()] == ["home"]
    sent = {name for _, headers in mock_hub.requests for name in headers}
    assert sent <= {"Host", "User-Agent", "Accept-Encoding", "Connection"}


def test_the_default_model_is_pinned(mock_hub):
    assert run("neural", "install")[0] == 1  # the mock's files are not the pinned ones
    assert hub.SMALL.revision in mock_hub.requests[0][0]
    assert all(file.sha256 for file in hub.SMALL.files)


@pytest.mark.parametrize(
    ("fault", "cause"), [("refuse", "403"), ("break", "broke off"), ("garble", "wrong checksum")]
)
def test_a_download_that_fails_says_why_and_can_be_done_again(
    mock_hub, release, tmp_path, fault, cause
):
    mock_hub.faults.add(fault)
    with pytest.raises(ForewordError, match=cause):
        hub.fetch(release, release.files[0], tmp_path, int)
    mock_hub.faults.clear()
    assert hub.fetch(release, release.files[0], tmp_path, int).stat().st_size == release.size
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
