"""Nothing but a download opens a socket, and nothing is written outside our folders.

strace sees what native code does too, in every thread and child.
"""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.support import BACKGROUND_SECONDS, MAIN, eventually

pytestmark = pytest.mark.skipif(not shutil.which("strace"), reason="needs strace")
CALLS = "socket,connect,sendto,open,openat,creat,mkdir,mkdirat,rename,renameat,renameat2"


@pytest.fixture
def traced(tmp_path, monkeypatch):
    """A command that runs Foreword under strace. What it did is checked afterwards."""
    log = tmp_path.parent / f"{tmp_path.name}.trace"
    for name in [name for name in os.environ if name.startswith(("XDG_", "ORT_"))]:
        monkeypatch.delenv(name)
    for name in ("CI", "GITHUB_ACTIONS"):  # where ONNX Runtime keeps quiet by itself
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HOME", str(tmp_path.parent / f"user-{tmp_path.name}"))
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    tracer = ["strace", "-f", "--seccomp-bpf", "-qq", "-A", "-o", str(log), "-e", f"trace={CALLS}"]
    if subprocess.run([*tracer, "true"], check=False).returncode:
        pytest.skip("strace is not allowed here")
    yield [*tracer, sys.executable, MAIN]
    calls = log.read_text().splitlines()
    assert [call for call in calls if "AF_INET" in call or "AF_NETLINK" in call] == []
    writes = [call for call in calls if re.search(r"O_WRONLY|O_RDWR|O_CREAT|mkdir|rename", call)]
    paths = {path for call in writes for path in re.findall(r'"(/[^"]*)"', call)}
    assert any(path.startswith(str(tmp_path)) for path in paths)
    assert [path for path in paths if not path.startswith((str(tmp_path), "/dev/"))] == []


def test_the_editor_in_neural_mode(traced, terminal, installed):
    editor = (
        terminal("a.txt", command=traced).wait_for("Neural ", BACKGROUND_SECONDS).send("\x1bithe ")
    )
    eventually(lambda: "+neural" in editor.send("a ").text, BACKGROUND_SECONDS)
    assert editor.send("walnut\x13\x17\x13\x11").exit_status() == 0


def test_the_commands(traced, tiny, tmp_path):
    (tmp_path / "a.txt").write_text("The cat in the hat.\n" * 2)
    request = json.dumps({"op": "suggest", "text": "the ca"}).encode()
    for arguments in (
        ["neural", "install", tiny[0]],
        ["learn", "a.txt"],
        ["words", "forget", "cat"],
        ["serve", "--method", "neural"],
        ["train", "a.txt", "-o", "model"],
    ):
        subprocess.run([*traced, *arguments], input=request, cwd=tmp_path, check=True)
