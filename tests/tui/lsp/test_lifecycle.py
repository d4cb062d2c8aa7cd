"""What the protocol says of messages before `initialize` and after `shutdown`."""

import json

import pytest

from benchmarks.lsp_client import position
from tests.support import WAIT_SECONDS

INVALID_REQUEST, SERVER_NOT_INITIALIZED = -32600, -32002
PLACE = {"textDocument": {"uri": "file:///a.md"}, "position": position(0, 16)}


def exit_status(client):
    client.send(b'{"jsonrpc": "2.0", "method": "exit"}')
    return client.child.wait(WAIT_SECONDS)


def last_error_codes(client):
    """Of requests that are known, unknown and unreadable. It exits, so that none is waited for."""
    client.request("textDocument/completion", **PLACE)
    client.request("no/suchMethod", a=1)
    client.request("textDocument/completion", position=3)
    client.request("shutdown")
    exit_status(client)
    bodies = client.child.stdout.read().decode().split("\r\n\r\n")[1:]
    answers = [json.JSONDecoder().raw_decode(body)[0] for body in bodies]
    return [each.get("error", {}).get("code") for each in answers if "id" in each]


@pytest.mark.parametrize("is_initialized", [False, True])
def test_exit_without_shutdown_is_a_failure(client, is_initialized):
    if is_initialized:
        client.initialize()
    assert exit_status(client) == 1


def test_requests_before_initialize_are_refused(client):
    assert last_error_codes(client) == [SERVER_NOT_INITIALIZED] * 4


def test_requests_after_shutdown_are_refused_and_exit_is_a_success(client):
    client.initialize()
    assert client.ask("shutdown")["result"] is None
    assert last_error_codes(client) == [INVALID_REQUEST] * 4
    assert client.child.returncode == 0


def test_messages_out_of_turn_change_nothing(client):
    client.open("file:///early.md", "Thank you very m")
    assert "error" in client.ask("shutdown")
    client.initialize()
    client.open("file:///a.md", "Thank you very m")
    assert client.initialize()["error"]["code"] == INVALID_REQUEST
    assert client.complete("file:///early.md", 0, 16) == []
    assert client.complete("file:///a.md", 0, 16)[0]["label"] == "much"
