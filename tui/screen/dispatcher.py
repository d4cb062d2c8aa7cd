"""Where a key goes: to a switch, a dialog, an action or the text."""

import re
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial

from core.offer import Offer
from core.session import Session
from core.speech.utterance import Urgency, Utterance
from core.switches.colours import SECOND
from core.switches.layout import CALL, Rows, ScreenKey, help_row
from core.user.settings import Settings
from models.errors import ForewordError, describe
from models.language import Language
from tui.screen import quick_replies
from tui.screen.actions import Handlers
from tui.screen.dialog import Dialog, Invitation, KeyCatcher, Menu, Prompt, Sign
from tui.screen.keymap import Keymap
from tui.screen.open_document import OpenDocument
from tui.screen.quick_replies import QuickReplies
from tui.screen.repeats import RepeatDetector
from tui.screen.services import Services
from tui.screen.spare_switches import SpareSwitches
from tui.screen.switching import Switches
from tui.screen.text.buffer import Buffer

DIALOG_KEYS = ("enter", "escape", "tab", "up", "down", "left", "right", "pageup", "pagedown")
LONGEST_NUMBER = 40  # characters
_NUMBER_BEGUN = re.compile(r"\d\S*\Z")


class Dispatcher(ABC):
    """The one path for keys, clicks and pastes. It is synchronous, so they keep their order."""

    def __init__(
        self, session: Session, services: Services, keymap: Keymap, document: OpenDocument
    ) -> None:
        self.session = session
        self.services = services
        self.notices = services.notices
        self.keymap = keymap
        self.document = document
        self.switches = self._new_switches()
        self.spare_switches = SpareSwitches(self.settings)
        self.replies = QuickReplies(self)
        self.has_quit = False
        self._handlers = self._action_handlers()
        self._repeats = RepeatDetector()
        self._before_escape: Dialog | None = None

    @property
    def settings(self) -> Settings:
        return self.services.settings

    @property
    def buffer(self) -> Buffer:
        return self.document.buffer

    @property
    def language(self) -> Language:
        return self.session.model.language

    @property
    def offer(self) -> Offer:
        return self.document.suggester.offer()

    @abstractmethod
    def keyboard(self) -> Rows:
        """The on-screen keys, while no question is open."""

    @abstractmethod
    def say_at_once(self, text: str, urgency: Urgency) -> Utterance:
        """Say a quick reply or the call for help."""

    def help_keys(self) -> list[ScreenKey]:
        """The last row of the on-screen keyboard, on every screen."""
        return help_row(self.replies.texts)

    def has_action(self, name: str) -> bool:
        """Whether this mode has an action, with a key or without."""
        return name in self._handlers

    def may_be_for_help(self, key: str, character: str | None) -> bool:
        """Whether a key is a spare switch, or the switch whose presses call for help in colours."""
        is_second = self.switches and self.switches.index_of(key, character) == SECOND
        is_calling = is_second and self.settings.switches == "colours"
        return bool(is_calling or self.spare_switches.text_of(key, character))

    def handler(self, action: str) -> Callable[[], object]:
        """What to run for an action."""
        return self._handlers[action]

    def press(self, key: str, character: str | None, when: float | None = None) -> None:
        """Handle one key; `character` is what it prints, if anything."""
        when = time.monotonic() if when is None else when
        if self._is_switch(key, character, when):
            return
        if self._repeats.is_repeat(key, when, self.settings.ignore_repeats_ms):
            return
        if key == "escape":
            self._before_escape = self.notices.dialog
            if self.services.call.sign and not self.notices.dialog:
                self.perform(self.services.call.stop)
                return
        action = self.keymap.action(key, character)
        self.enter(key, character, None if key.isdigit() and self._is_in_number() else action)

    def press_button(self, name: str, when: float) -> bool:
        """Handle a mouse button if it is a switch, or is being tried as one. Says if it was."""
        return self._is_switch(name, None, when)

    def enter(self, key: str, character: str | None, action: str | None) -> None:
        """Give a key to the open question; or else run its action, or edit with it."""
        dialog = self.notices.dialog
        if isinstance(dialog, Sign) and action != CALL:
            self._enter_past_sign(dialog, key, character, action)
        elif dialog is None or (isinstance(dialog, Invitation) and key not in dialog.KEYS):
            self.perform(self._handlers[action] if action else partial(self._edit, key, character))
        elif action in quick_replies.ACTIONS and _leaves_key(dialog, character):
            self._perform_over(dialog, self._handlers[action])
        elif action and self._works_over(dialog, key, character, action):
            self.perform(self._handlers[action])
        elif chosen := dialog.press(key, character):
            self.perform(chosen)

    def key_for_dialog(self, key: str) -> Callable[[], object]:
        """An action that presses a key in the dialog which is open now, for a click."""
        dialog = self.notices.dialog

        def press() -> None:
            self.notices.ask(dialog)
            if dialog:
                dialog.press(key, None)

        return press

    def take_back_escape(self) -> None:
        """Undo what the last Esc did, since it was only the first byte of another key."""
        self.notices.ask(self._before_escape)

    def paste(self, text: str) -> None:
        """Put a text into the open dialog, or else into the document."""
        dialog = self.notices.dialog
        if dialog and not isinstance(dialog, Invitation):
            dialog.paste(text)
        else:
            self.perform(partial(self.document.composer.insert, text))

    def perform(self, action: Callable[[], object]) -> None:
        """Close any dialog and run an action. A failure is a message, never the end."""
        self.notices.clear()
        try:
            action()
        except (ForewordError, OSError) as error:
            self.notices.tell(describe(error))
        if not self.has_quit and self.document.rescuer.notice_change():
            self._after_edit()

    @abstractmethod
    def _action_handlers(self) -> Handlers:
        """What to run for each action of the keymap."""

    @abstractmethod
    def _edit(self, key: str, character: str | None) -> None:
        """Type, delete or move with a key that has no action."""

    def _new_switches(self) -> Switches | None:
        return Switches(self, self.settings) if self.settings.switches != "off" else None

    def _after_edit(self) -> None:
        self.notices.note_typing()

    def _is_switch(self, key: str, character: str | None, when: float) -> bool:
        """Handle a key if it is a switch, spare or not, or is being tried as one."""
        dialog = self.notices.dialog
        if text := self.spare_switches.text_of(key, character):
            if not self.spare_switches.is_repeat(key, when):
                self._perform_over(dialog, partial(self.replies.say, text))
            return True
        calls = not character and self.keymap.action(key, None) == CALL
        if isinstance(dialog, KeyCatcher) and key != "escape" and not calls:
            name = "space" if character == " " else character or key
            self.perform(partial(dialog.answer, name))
            return True
        return bool(self.switches and self.switches.press(key, character, when))

    def _perform_over(self, dialog: Dialog | None, action: Callable[[], object]) -> None:
        """Run an action, and leave a question open with all that was typed in it."""

        def run() -> None:
            self.notices.ask(None if isinstance(dialog, Menu) else dialog)
            action()

        self.perform(run)

    def _enter_past_sign(
        self, sign: Sign, key: str, character: str | None, action: str | None
    ) -> None:
        """Lose no key to a sign, and no sign to a key that was already on its way."""
        is_held = time.monotonic() < sign.held_until and key != "escape"
        self.notices.lift_sign(sign)
        if is_held or key not in ("escape", "enter"):
            self.enter(key, character, action)
        if is_held:
            self.notices.put_sign_back(sign)

    def _works_over(self, dialog: Dialog, key: str, character: str | None, action: str) -> bool:
        """Whether a key runs its action though a question is open."""
        if character or key in DIALOG_KEYS:
            return False
        return isinstance(dialog, Menu) or action in ("stop", "quit")

    def _is_in_number(self) -> bool:
        place = self.buffer.place
        if place.space_owed:
            return False
        start = max(place.cursor - LONGEST_NUMBER, 0)
        return bool(_NUMBER_BEGUN.search(place.text, start, place.cursor))


def _leaves_key(dialog: Dialog, character: str | None) -> bool:
    """Whether a question has no use of its own for a key, so that a quick reply may have it."""
    if isinstance(dialog, Prompt):
        return not (character and character.isalnum())
    return not character or all(choice.key != character.lower() for choice in dialog.choices)
