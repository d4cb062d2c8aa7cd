"""Signs, before, while and after there is a display."""

from tests.support import HeldDisplay
from tui.screen.notices import Notices


def test_a_sign_waits_its_turn_among_the_keys_and_rings():
    notices = Notices()
    display = HeldDisplay(notices)
    notices.show_sign("Help", "no voice")
    assert (notices.dialog, notices.unshown) == (None, ["Help"])
    display.run_waiting()
    assert (notices.dialog.texts, notices.unshown, display.rings) == (["Help"], [], 1)


def test_a_message_that_fails_once_the_screen_has_gone_is_left_to_be_printed():
    notices = Notices()
    display = HeldDisplay(notices)
    notices.detach()
    notices.show_sign("Help", "no voice")
    assert (notices.dialog, notices.unshown, display.waiting) == (None, ["Help"], [])
