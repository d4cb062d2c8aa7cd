"""Windows' part of the module, with a stand-in for the system's own call."""

import ctypes
import runpy
import signal
import subprocess
import sys
from types import SimpleNamespace

from core.user import system


def test_windows_gives_the_locale_where_no_variable_does(monkeypatch):
    def locale_name(buffer, _size):
        buffer.value = "es-MX"

    kernel = SimpleNamespace(GetUserDefaultLocaleName=locale_name)
    for name in system.LOCALE_VARIABLES:
        monkeypatch.delenv(name, raising=False)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        patch.setattr(signal, "SIGBREAK", 21, raising=False)
        patch.setattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0x4000, raising=False)
        on_windows = runpy.run_path(system.__file__)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    assert on_windows["locale_name"]() == "es_MX"
    monkeypatch.setenv("LANG", "de_DE.UTF-8")
    assert on_windows["locale_name"]() == "de_DE.UTF-8"
