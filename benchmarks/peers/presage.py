"""Presage, through its C library, with Debian's settings and a user model that starts empty.

apt-get install presage libpresage-data
"""

import ctypes
import os
import re
import tempfile
from contextlib import ExitStack
from itertools import takewhile
from pathlib import Path

from benchmarks.peers.lines import Suggest, serve

TextCallback = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_void_p)


class Presage:
    """Presage's library, with one document open at a time."""

    def __init__(self) -> None:
        self._library = ctypes.CDLL("libpresage.so.1")
        self._handle = ctypes.c_void_p()
        self._texts = [ctypes.create_string_buffer(1)] * 2  # before the cursor, and after
        self._streams = [
            TextCallback(lambda _, i=i: ctypes.addressof(self._texts[i])) for i in (0, 1)
        ]
        self.document = ExitStack()

    def start_document(self) -> Suggest:
        """Forget the last document, and return the function that suggests for a new one."""
        self.document.close()
        # It keeps what it learns, and its settings, under $HOME.
        os.environ["HOME"] = home = self.document.enter_context(tempfile.TemporaryDirectory())
        Path(home, ".presage").mkdir()
        self._texts[0] = ctypes.create_string_buffer(1)
        before, after = self._streams
        self._call("new", before, None, after, None, ctypes.byref(self._handle))
        self.document.callback(self._library.presage_free, self._handle)
        return self._suggest

    def _suggest(self, text: str, count: int) -> list[str]:
        self._texts[0] = ctypes.create_string_buffer(text.encode())
        self._call("config_set", self._handle, b"Presage.Selector.SUGGESTIONS", b"%d" % count)
        found = ctypes.POINTER(ctypes.c_char_p)()
        self._call("predict", self._handle, ctypes.byref(found))
        raw = takewhile(bool, map(found.__getitem__, range(count + 1)))  # it ends with a null
        words = [word.decode(errors="replace") for word in raw]
        self._library.presage_free_string_array(found)
        # An apostrophe starts a new word for Presage, and not for the typist.
        host = re.search(r"(\w+')?\w*\Z", text[-80:])
        return [((host and host.group(1)) or "") + word for word in words]

    def _call(self, name: str, *arguments: object) -> None:
        if status := getattr(self._library, f"presage_{name}")(*arguments):
            raise RuntimeError(f"presage_{name} failed with {status}")


if __name__ == "__main__":
    presage = Presage()
    with presage.document:
        serve(presage.start_document)
