"""Textual's driver, made to outlast its terminal: no write holds up a key, and the end is told."""

import codecs
import os
import queue
import select
from contextlib import suppress
from typing import IO

from textual.drivers import linux_driver
from textual.drivers._writer_thread import WriterThread

from tui.terminal.cursor import BAR_CURSOR, USUAL_CURSOR, with_cursor
from tui.terminal.kitty import with_our_flags
from tui.terminal.parser import ESCAPE_WAIT, InputEnded, Parser

IDLE_SECONDS = 0.1  # between looks at whether to stop
LAST_WRITE_SECONDS = 2.0  # that a terminal gets to take the codes which restore it


class _Writer(WriterThread):
    def __init__(self, file: IO[str]) -> None:
        super().__init__(file)
        self._queue = queue.Queue()  # Textual's fills up when the terminal stops reading

    def run(self) -> None:
        while (text := self._queue.get()) is not None:
            while not self._queue.empty() and (more := self._queue.queue[0]) is not None:
                text += more
                self._queue.get()
            data = with_cursor(text).encode(self._file.encoding, "replace")  # type: ignore[attr-defined]
            with suppress(OSError):  # the terminal has gone
                while data:  # not through the file, whose lock a stalled write would keep
                    data = data[os.write(self.fileno(), data) :]

    def stop(self) -> None:
        self._queue.put(None)
        self.join(LAST_WRITE_SECONDS)


class TerminalDriver(linux_driver.LinuxDriver):
    is_ending = False  # set it, from anywhere, to have the keys that are waiting read first

    def start_application_mode(self) -> None:
        vars(linux_driver)["WriterThread"] = _Writer
        super().start_application_mode()  # type: ignore[no-untyped-call]
        self.write(BAR_CURSOR)

    def stop_application_mode(self) -> None:
        self.write(USUAL_CURSOR)
        super().stop_application_mode()

    def write(self, data: str) -> None:
        super().write(with_our_flags(data))

    def run_input_thread(self) -> None:
        # One stray byte from the terminal must not end the program.
        parser, decoder = Parser(), codecs.getincrementaldecoder("utf-8")("ignore")
        while not self.exit_event.is_set():
            wait = 0 if self.is_ending else ESCAPE_WAIT / 2 if parser.is_waiting else IDLE_SECONDS
            is_ready, data = select.select([self.fileno], [], [], wait)[0], b""
            with suppress(OSError):
                data = os.read(self.fileno, 1 << 16) if is_ready else b""
            is_over = not data and (bool(is_ready) or not wait)
            messages = parser.feed(decoder.decode(data)) if data else parser.tick(last=is_over)
            for message in messages:
                self.process_message(message)
            if is_over:
                self.send_message(InputEnded())
                return
