"""`foreword lsp`."""

from typing import Any

import click

from core.user.settings_file import load_settings
from tui.commands.options import engine_options
from tui.commands.screen import open_live_session, private_option


@click.command("lsp")
@private_option
@click.option(
    "--stdio", is_flag=True, expose_value=False, help="The only way; some clients add it."
)
@engine_options
def command(private: bool, **options: Any) -> None:
    """Serve suggestions and spelling to another editor, as a language server."""
    from tui.lsp.server import Server  # slow to import

    settings = load_settings()
    session = open_live_session(settings, private, **options)
    # Whether a client showed a list is not known, so no word gives way for having been read.
    session.change_policy(fresh_seconds=None)
    Server(session, settings).run()
