"""The lock between processes."""

import runpy
import signal
import subprocess
import sys
import threading
from pathlib import Path

import portalocker
import pytest

from core.user import file_lock, system
from core.user.file_lock import FileLock

ROOT = Path(file_lock.__file__).parents[2]
HOLDER = """
import sys
from core.user.file_lock import FileLock
lock = FileLock(sys.argv[1])
print("portalocker" in sys.modules, flush=True)
input()
"""


@pytest.fixture(params=["this system's calls", "portalocker's, as on Windows"])
def path(request, tmp_path, monkeypatch):
    if "Windows" in request.param:
        with monkeypatch.context() as patch:
            patch.setattr(sys, "platform", "win32")
            patch.setattr(signal, "SIGBREAK", 21, raising=False)
            patch.setattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0x4000, raising=False)
            on_windows = runpy.run_path(system.__file__)
        for name in ("try_lock", "unlock"):
            monkeypatch.setattr(file_lock, name, on_windows[name])
    return tmp_path / "a.lock"


def test_only_one_holds_it_at_a_time(path):
    with FileLock(path) as lock, pytest.raises(BlockingIOError):
        FileLock(path, wait_seconds=0.01)
    lock.release()  # a second time does no harm
    FileLock(path).release()


def test_it_waits_for_its_holder(path):
    threading.Timer(0.1, FileLock(path).release).start()
    FileLock(path, wait_seconds=60).release()


def test_it_sees_the_lock_of_an_editor_that_uses_portalocker(path):
    with portalocker.Lock(path), pytest.raises(BlockingIOError):
        FileLock(path)


def test_a_lock_that_cannot_be_taken_is_not_said_to_be_held(path):
    with pytest.raises(FileNotFoundError):
        FileLock(path / "no" / "folder")


def test_it_goes_with_its_process_and_needs_portalocker_only_on_windows(tmp_path):
    command = [sys.executable, "-c", HOLDER, tmp_path / "a.lock"]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, cwd=ROOT, stdin=pipe, stdout=pipe, text=True) as holder:
        assert holder.stdout.readline().strip() == str(sys.platform == "win32")
        with pytest.raises(BlockingIOError):
            FileLock(tmp_path / "a.lock")
        holder.kill()
    FileLock(tmp_path / "a.lock", wait_seconds=60).release()
