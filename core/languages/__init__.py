"""Which languages are installed, and which of them a text is in."""
