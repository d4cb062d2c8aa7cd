"""The least of a language client, for the benchmark and the tests."""

import json
import subprocess
from collections.abc import Callable
from itertools import count
from typing import Any


class Client:
    """Starts a language server as a child process, and speaks to it."""

    def __init__(self, command: list[str], **capabilities: object) -> None:
        self.child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._ids = count()
        self.started = self.ask("initialize", processId=None, capabilities=capabilities)["result"]
        self.tell("initialized")

    def send(self, body: bytes) -> None:
        """Send any bytes as one message."""
        assert self.child.stdin
        self.child.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.child.stdin.flush()

    def tell(self, method: str, **params: object) -> None:
        """Send a notification."""
        self.send(json.dumps({"jsonrpc": "2.0", "method": method, "params": params}).encode())

    def request(self, method: str, **params: object) -> int:
        """Send a request, and return its id."""
        number = next(self._ids)
        message = {"jsonrpc": "2.0", "id": number, "method": method}
        if params:
            message["params"] = params
        self.send(json.dumps(message).encode())
        return number

    def ask(self, method: str, **params: object) -> Any:
        """Send a request, and wait for its answer."""
        number = self.request(method, **params)
        return self.wait_for(lambda message: message.get("id") == number)

    def wait_for(self, is_wanted: Callable[[Any], bool]) -> Any:
        """Read messages until one is wanted, and return that."""
        output = self.child.stdout
        assert output
        while True:
            length, *_ = iter(lambda: output.readline().strip(), b"")
            message = json.loads(output.read(int(length.split()[1])))
            if is_wanted(message):
                return message

    def open(self, uri: str, text: str, language: str = "markdown") -> None:
        """Open a document."""
        item = {"uri": uri, "languageId": language, "version": 0, "text": text}
        self.tell("textDocument/didOpen", textDocument=item)

    def change(self, uri: str, start: tuple[int, int], end: tuple[int, int], text: str) -> None:
        """Replace the text between two places, each a line and a column."""
        changes = [{"range": {"start": position(*start), "end": position(*end)}, "text": text}]
        document = {"uri": uri, "version": next(self._ids)}
        self.tell("textDocument/didChange", textDocument=document, contentChanges=changes)

    def complete(self, uri: str, line: int, column: int) -> Any:
        """The completions at a place."""
        place = {"textDocument": {"uri": uri}, "position": position(line, column)}
        return self.ask("textDocument/completion", **place)["result"]["items"]

    def close(self) -> int:
        """Shut the server down, and return its exit status."""
        self.ask("shutdown")
        self.send(b'{"jsonrpc": "2.0", "method": "exit"}')
        self.child.communicate()
        return self.child.returncode


def position(line: int, column: int) -> dict[str, int]:
    """A place as the protocol writes it."""
    return {"line": line, "character": column}
