"""The command line: finds the subcommand, and turns every expected failure into one line."""

import gc
import io
import os
import sys
from importlib import import_module

import click

from models.errors import ForewordError, describe
from tui.commands import IS_DEFAULT
from tui.printable import warn

COMMANDS = (
    "edit",
    "talk",
    "setup",
    "voice",
    "phrases",
    "check",
    "predict",
    "serve",
    "lsp",
    "eval",
    "train",
    "style",
    "learn",
    "words",
    "backup",
    "restore",
    "recover",
    "neural",
    "language",
    "config",
)
GC_THRESHOLD = 200_000  # objects; at the default, collections take a tenth of the start


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        command: click.Command = import_module(f"tui.commands.{cmd_name}").command
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or args[0] not in (*COMMANDS, "--help", "-h", "--version"):
            args = ["edit", *args]
            ctx.meta[IS_DEFAULT] = True
        return super().parse_args(ctx, args)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="foreword")
def foreword() -> None:
    """A terminal editor that predicts what you will type.

    With no command, `foreword [FILE]` opens the editor.
    """


def main() -> None:
    """Run the command line, and exit with its status."""
    # The arrays are small: a pool of BLAS threads would only slow the start and spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # the locale may lack a bar or an accent
    gc.set_threshold(GC_THRESHOLD)
    try:
        sys.exit(foreword.main(prog_name="foreword", standalone_mode=False))
    except click.ClickException as error:
        _fail(" ".join(error.format_message().split()), error.exit_code)
    except click.Abort:
        _fail("interrupted", 130)
    except (ForewordError, OSError) as error:
        _fail(describe(error), 1)


def _fail(message: str, status: int) -> None:
    warn(message)
    sys.exit(status)
