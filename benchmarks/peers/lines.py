"""The line protocol of `foreword serve`, for a peer."""

import json
import sys
from collections.abc import Callable

Suggest = Callable[[str, int], list[str]]


def serve(start_document: Callable[[], Suggest]) -> None:
    """Answer requests until the input ends. `start_document` gives a fresh predictor."""
    suggest = start_document()
    for request in map(json.loads, sys.stdin):
        if request["op"] == "reset":
            suggest = start_document()
            print("{}", flush=True)
        else:
            print(json.dumps({"words": suggest(request["text"], request["n"])}), flush=True)
