"""Where the cursor can stop."""

from tui.screen.text import motions


def test_the_cursor_steps_over_whole_glyphs():
    text = "e\u0301👩‍💻\r\n日"
    stops = [0, 2, 5, 7, 8]
    assert [motions.right(text, stop) for stop in stops] == [*stops[1:], 8]
    assert [motions.left(text, stop) for stop in stops] == [0, *stops[:-1]]
