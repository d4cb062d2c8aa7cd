"""Standard input and output for pygls, whose own reader goes to a thread three times a message."""

import asyncio
import os
import sys
import threading
from contextlib import suppress

from pygls.io_ import StdoutWriter, run_async
from pygls.lsp.server import LanguageServer

CHUNK = 1 << 16  # bytes


class _Reader(asyncio.StreamReader):
    async def readline(self) -> bytes:
        await asyncio.sleep(0)  # a request begins before a later change is read
        return await super().readline()


def serve(server: LanguageServer) -> None:
    """Serve until the client goes, or says `exit`, which raises SystemExit with the status."""
    server.protocol.set_writer(StdoutWriter(sys.stdout.buffer))
    with suppress(BrokenPipeError, asyncio.IncompleteReadError, KeyboardInterrupt):
        asyncio.run(_listen(server))


async def _listen(server: LanguageServer) -> None:
    loop = asyncio.get_running_loop()
    reader = _Reader(sys.maxsize)

    def feed() -> None:
        with suppress(RuntimeError):  # the loop has closed
            with suppress(OSError):
                while chunk := os.read(sys.stdin.fileno(), CHUNK):
                    loop.call_soon_threadsafe(reader.feed_data, chunk)
            loop.call_soon_threadsafe(reader.feed_eof)

    threading.Thread(target=feed, daemon=True).start()
    await run_async(threading.Event(), reader, server.protocol, None, server.report_server_error)
