"""The option and the message of every command that reads a user's files."""

import click

from tui.printable import warn


def _text_encoding(_context: click.Context, _option: object, name: str | None) -> str | None:
    try:
        "a".encode("utf-8" if name is None else name)
    except (LookupError, ValueError) as error:
        raise click.BadParameter(f"{name} is not a known text encoding") from error
    return name


encoding_option = click.option(
    "--encoding",
    callback=_text_encoding,
    metavar="NAME",
    help="Read files as this. Default: UTF-8, UTF-16 or Windows-1252, whichever they are.",
)


def say_skipped(problem: str) -> None:
    """Say on standard error that a file was passed over, and why."""
    warn(f"skipped {problem}")
