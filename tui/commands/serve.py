"""`foreword serve`."""

import json
import sys
from typing import Any

import click

from core.context import context_at
from core.predictor import Predictor
from core.user.settings import load_settings
from core.user.state import load_state
from tui.commands.options import open_predictor, open_store, predictor_options


@click.command("serve")
@predictor_options
def command(**options: Any) -> None:
    """Answer one JSON request a line, from standard input, with what the editor would list."""
    settings = load_settings()
    level = settings.level(load_state().safe_mode)
    predictor = open_predictor(settings, open_store(), level=level, **options)
    for line in sys.stdin.buffer:
        sys.stdout.write(json.dumps(answer(predictor, line)) + "\n")
        sys.stdout.flush()


def answer(predictor: Predictor, line: bytes) -> dict[str, object]:
    try:
        request = json.loads(line)
    except (ValueError, RecursionError):
        return {"error": "the line is not JSON in UTF-8"}
    if not isinstance(request, dict) or request.get("op") not in ("suggest", "reset"):
        return {"error": 'expected an object whose "op" is "suggest" or "reset"'}
    if request["op"] == "reset":
        return {}  # each request carries its whole document, so there is nothing to forget
    text, n = request.get("text"), request.get("n", 5)
    if not isinstance(text, str):
        return {"error": '"text" must be a string'}
    if type(n) is not int or n < 0:
        return {"error": '"n" must be a whole number, 0 or more'}
    context = context_at(text)
    suggestions = predictor.suggest(context, min(n, sys.maxsize))
    # Each answer replaces only the letters before the cursor, so `B1` gets `2`.
    return {"words": [each.text[each.replaces - len(context.prefix) :] for each in suggestions]}
