"""One file a subcommand. Each is imported only when it runs."""
