"""The one exception whose message is meant for the user."""


class ForewordError(Exception):
    """Something the user can put right. The message is one line and names the cause."""


def describe(error: Exception) -> str:
    """One line for the user, without Python's error numbers."""
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error)
