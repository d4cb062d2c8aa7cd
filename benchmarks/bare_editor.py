"""The yardstick: a Textual app with one `TextArea` and nothing else."""

from textual.app import App, ComposeResult
from textual.widgets import TextArea


class BareEditor(App[None]):
    """The least that an editor in Textual can be."""

    def compose(self) -> ComposeResult:
        yield TextArea("ready")


if __name__ == "__main__":
    BareEditor().run()
