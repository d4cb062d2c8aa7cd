"""Signs."""

import pytest

from tui.screen.dialog import Sign
from tui.screen.widgets import large_letters

LONG = (
    "Please ask the nurse whether my evening dose can come an hour earlier, since I wake at four."
)


def pages_of(text, width, height):
    sign, pages = Sign("", texts=[text]), []
    while len(pages) < sign.pages:
        lines = large_letters.sign_lines(sign, width, height)
        pages.append([line[0].text for line in lines])
        sign.shown_at -= large_letters.PAGE_SECONDS
    return pages


@pytest.mark.parametrize("size", [(50, 13), (80, 22)])
@pytest.mark.parametrize("text", [LONG * 2, "Мне нечем дышать, вызовите скорую", "I can’t, Michał"])
def test_a_message_of_any_usual_length_is_large_and_every_page_is_shown(text, size):
    pages = pages_of(text, *size)
    assert {(len(row), len(page)) for page in pages for row in page} == {size}
    assert not any(letter.isalpha() for page in pages for row in page for letter in row)
    assert len({tuple(page) for page in pages}) == len(pages)


def test_letters_that_no_font_has_are_plain_and_none_is_left_out():
    words = [f"पानी{n}" for n in range(200)]
    shown = " ".join(row for page in pages_of(" ".join(words), 50, 13) for row in page[:-1])
    assert shown.split() == words
