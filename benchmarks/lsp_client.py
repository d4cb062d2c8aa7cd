"""The least of a language client, for the benchmark and the tests."""

import json
import subprocess
from collections.abc import Callable
from itertools import count
from typing import Any


class Client:
    def __init__(self, command: list[str], **capabilities: object) -> None:
        self.child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._ids = count()
        self.started = self.ask("initialize", processId=None, capabilities=capabilities)["result"]
        self.tell("initialized")

    def send(self, body: bytes) -> None:
        assert self.child.stdin
        self.child.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.child.stdin.flush()

    def tell(self, method: str, **params: object) -> None:
        self.send(json.dumps({"jsonrpc": "2.0", "method": method, "params": params}).encode())

    def request(self, method: str, **params: object) -> int:
        message = {"jsonrpc": "2.0", "id": (number := next(self._ids)), "method": method}
        self.send(json.dumps(message | ({"params": params} if params else {})).encode())
        return number

    def ask(self, method: str, **params: object) -> Any:
        number = self.request(method, **params)
        return self.wait_for(lambda message: message.get("id") == number)

    def wait_for(self, is_wanted: Callable[[Any], bool]) -> Any:
        output = self.child.stdout
        assert output
        while True:
            length, *_ = iter(lambda: output.readline().strip(), b"")
            message = json.loads(output.read(int(length.split()[1])))
            if is_wanted(message):
                return message

    def open(self, uri: str, text: str, language: str = "markdown") -> None:
        item = {"uri": uri, "languageId": language, "version": 0, "text": text}
        self.tell("textDocument/didOpen", textDocument=item)

    def change(self, uri: str, start: tuple[int, int], end: tuple[int, int], text: str) -> None:
        changes = [{"range": {"start": position(*start), "end": position(*end)}, "text": text}]
        document = {"uri": uri, "version": next(self._ids)}
        self.tell("textDocument/didChange", textDocument=document, contentChanges=changes)

    def complete(self, uri: str, line: int, column: int) -> Any:
        place = {"textDocument": {"uri": uri}, "position": position(line, column)}
        return self.ask("textDocument/completion", **place)["result"]["items"]

    def close(self) -> int:
        self.ask("shutdown")
        self.send(b'{"jsonrpc": "2.0", "method": "exit"}')
        self.child.communicate()
        return self.child.returncode


def position(line: int, column: int) -> dict[str, int]:
    return {"line": line, "character": column}
