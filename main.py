"""Runs Foreword from a checkout: `uv run main.py [FILE]`."""

from tui.cli import main

if __name__ == "__main__":
    main()
