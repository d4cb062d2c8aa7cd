"""`foreword serve`."""

import json
import sys
from typing import Any

import click

from core.editing.place import Place
from core.session import Session
from core.user.settings_file import load_settings
from core.user.state import load_state
from tui.commands.options import engine_options, open_session, open_store


@click.command("serve")
@engine_options
def command(**options: Any) -> None:
    """Answer one JSON request a line, from standard input, with what the editor would list."""
    settings = load_settings()
    policy = settings.policy(settings.level(load_state().safe_mode))
    session = open_session(policy, open_store, **options)
    session.workspace.prepare()
    for line in sys.stdin.buffer:
        sys.stdout.write(json.dumps(answer(session, line)) + "\n")
        sys.stdout.flush()


def answer(session: Session, line: bytes) -> dict[str, object]:
    """The reply to one line. It carries the request's `id`, if that has one."""
    try:
        request = json.loads(line)
    except (ValueError, RecursionError):
        return {"error": "the line is not JSON in UTF-8"}
    has_id = isinstance(request, dict) and type(request.get("id")) in (int, str)
    return _result(session, request) | ({"id": request["id"]} if has_id else {})


def _result(session: Session, request: Any) -> dict[str, object]:
    if not isinstance(request, dict) or request.get("op") not in ("suggest", "reset"):
        return {"error": 'expected an object whose "op" is "suggest" or "reset"'}
    if request["op"] == "reset":
        session.reset()
        return {}
    text, after, n = request.get("text"), request.get("after", ""), request.get("n", 5)
    if not (isinstance(text, str) and isinstance(after, str)):
        return {"error": '"text" and "after" must be strings'}
    phrases = request.get("phrases", 0)
    for name, count in (("n", n), ("phrases", phrases)):
        if type(count) is not int or count < 0:
            return {"error": f'"{name}" must be a whole number, 0 or more'}
    offer = session.suggest(Place(text + after, len(text)), min(n, sys.maxsize))
    # Each answer replaces only the letters before the cursor, so `B1` gets `2`.
    letters = len(offer.prefix)
    fitting = (e for e in offer.suggestions if e.replaces == letters or not e.is_correction)
    result: dict[str, object] = {
        "words": [each.text[each.replaces - letters :] for each in fitting],
        "suggestions": [
            {"text": e.text, "start": len(text) - e.replaces, "end": len(text), "score": e.score}
            for e in offer.suggestions
        ],
    }
    if "phrases" in request:
        result["phrases"] = [each.suggestion.text for each in offer.phrases(phrases)]
    return result
