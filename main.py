"""The entry point. From a checkout: `uv run main.py [FILE]`."""

import os
import sys
from pathlib import Path


def main() -> None:
    # PYTHONPATH comes last, so that a user's `core/` or `models.py` is not taken for ours.
    if folders := os.environ.get("PYTHONPATH"):
        theirs = set(map(os.path.abspath, folders.split(os.pathsep))) - {str(Path(__file__).parent)}
        sys.path.sort(key=theirs.__contains__)
    from tui import cli

    cli.main()


if __name__ == "__main__":
    main()
