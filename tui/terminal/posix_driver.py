"""Textual's driver, made to outlast its terminal: no write holds up a key, and the end is told."""

import codecs
import os
import queue
import select
from contextlib import suppress
from typing import IO

from textual.drivers import linux_driver
from textual.drivers._writer_thread import WriterThread
from textual.message import Message

from tui.terminal.cursor import BAR_CURSOR, USUAL_CURSOR, with_cursor
from tui.terminal.kitty import with_our_flags
from tui.terminal.parser import ESCAPE_WAIT, InputEnded, Parser

IDLE_SECONDS = 0.1  # between looks at whether to stop
LAST_WRITE_SECONDS = 2.0  # that a terminal gets to take the codes which restore it


class _OutputThread(WriterThread):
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


class PosixDriver(linux_driver.LinuxDriver):
    """Reads and writes a terminal on Linux or macOS."""

    _is_ending = False

    def end_input(self) -> None:
        """Read the keys that are waiting, and then send `InputEnded`. Any thread may call it."""
        self._is_ending = True

    def start_application_mode(self) -> None:
        vars(linux_driver)["WriterThread"] = _OutputThread
        super().start_application_mode()  # type: ignore[no-untyped-call]
        self.write(BAR_CURSOR)

    def stop_application_mode(self) -> None:
        self.write(USUAL_CURSOR)
        super().stop_application_mode()

    def write(self, data: str) -> None:
        super().write(with_our_flags(data))

    def send_message(self, message: Message) -> None:
        # Textual's own starts a task for each message. That is slower, and posting is thread-safe.
        self._app.post_message(message)

    def run_input_thread(self) -> None:
        # One stray byte from the terminal must not end the program.
        parser, decoder = Parser(), codecs.getincrementaldecoder("utf-8")("ignore")
        while not self.exit_event.is_set():
            wait = self._seconds_to_wait(parser)
            is_ready = bool(select.select([self.fileno], [], [], wait)[0])
            data = b""
            with suppress(OSError):
                data = os.read(self.fileno, 1 << 16) if is_ready else b""
            is_over = not data and (is_ready or not wait)
            messages = parser.feed(decoder.decode(data)) if data else parser.tick(last=is_over)
            for message in messages:
                self.process_message(message)
            if is_over:
                self.send_message(InputEnded())
                return

    def _seconds_to_wait(self, parser: Parser) -> float:
        if self._is_ending:
            return 0
        return ESCAPE_WAIT / 2 if parser.is_waiting else IDLE_SECONDS
