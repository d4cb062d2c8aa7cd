"""Lines of styled text."""

from hypothesis import given
from hypothesis import strategies as st

from tui.screen.styled_text import StyledText, overlay


@given(st.lists(st.text("abc", max_size=6), max_size=6), st.integers(0, 20), st.integers(1, 6))
def test_an_overlay_hides_only_the_cells_under_it(spans, x, width):
    line = overlay(
        [StyledText(each, "text") for each in spans], x, [StyledText("#" * width, "bar")]
    )
    text = "".join(spans).ljust(x)
    expected = text[:x] + "#" * width + text[x + width :]
    assert "".join(span.text for span in line).rstrip() == expected
