"""One file a subcommand. Each is imported only when it runs."""

IS_DEFAULT = "foreword.is_default"  # in Click's `meta`: no command was named
