"""The terminal's own cursor, which Textual would hide."""

# A steady bar, beside the painted block; and the terminal's own shape again.
BAR_CURSOR, USUAL_CURSOR = "\x1b[6 q", "\x1b[0 q"


def with_cursor(paint: str) -> str:
    """Output that hides the cursor while it paints, so that it does not flit about."""
    return f"\x1b[?25l{paint}\x1b[?25h"
