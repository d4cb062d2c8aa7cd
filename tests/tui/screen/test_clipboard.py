"""The clipboard, when the system's fails."""

import threading

import pytest

from tests.support import eventually, keys


@pytest.mark.parametrize("trouble", ["does not answer", "failed"])
def test_a_broken_clipboard_is_a_message_and_our_own_serves(editor, monkeypatch, trouble):
    release = threading.Event()

    def broken(*_):
        if trouble == "failed":
            raise Exception("Error pasting from clipboard")
        release.wait()

    monkeypatch.setattr("pyperclip.copy", broken)
    monkeypatch.setattr("pyperclip.paste", broken)
    monkeypatch.setattr("tui.screen.clipboard.PATIENCE_SECONDS", 0.2)
    keys(editor, "ab<ctrl+a><ctrl+c>")
    eventually(lambda: trouble in editor.notices.message)
    keys(editor, "<end><ctrl+v>")
    assert editor.buffer.text == "abab"
    release.set()
