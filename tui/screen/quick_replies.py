"""What is said at once and leaves the text alone: the call for help, replies, urgent phrases."""

from collections import deque
from collections.abc import Iterable
from functools import partial
from typing import Protocol

from core.speech.utterance import Delivery, Urgency, Utterance
from core.switches.layout import CALL
from core.talk.bank import read_bank, shipped_bank, urgent_phrases
from core.translation import tr
from core.user.value_kinds import REPLY_NAMES
from models.errors import ForewordError
from models.language import Language
from tui.screen.actions import Handlers
from tui.screen.dialog import Dialog
from tui.screen.menus import numbered_choices
from tui.screen.services import Services
from tui.screen.switching import Switches

MOST_REPEATS = 3  # of one reply that wait in a row; more come from a key that is held down
OWN_KEYS = 4  # on the on-screen keyboard, for the user's own replies; the list has them all
ACTIONS = (*REPLY_NAMES, "urgent")  # which work over any question


class Host(Protocol):
    """The mode that says them."""

    services: Services
    switches: Switches | None

    @property
    def language(self) -> Language: ...
    def say_at_once(self, text: str, urgency: Urgency) -> Utterance: ...


class QuickReplies:
    """Says them for one mode, in that mode's language."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._last: deque[tuple[str, Utterance]] = deque(maxlen=MOST_REPEATS)

    @property
    def texts(self) -> dict[str, str]:
        """What each reply says, by its name. The user's own come last."""
        return self._host.language.replies | self._host.services.settings.replies

    @property
    def own(self) -> dict[str, str]:
        """The replies that the user has added, by the actions of their on-screen keys."""
        added = [text for name, text in self.texts.items() if name not in REPLY_NAMES]
        return {f"reply_{n}": text for n, text in enumerate(added[:OWN_KEYS])}

    def handlers(self) -> Handlers:
        """What to run for each action, by its name."""

        def say_own(action: str) -> None:
            self._say_text(self.own[action])

        own = (f"reply_{n}" for n in range(OWN_KEYS))
        return {
            **{name: partial(self.say, name) for name in REPLY_NAMES},
            **{action: partial(say_own, action) for action in own},
            "urgent": self._list_urgent,
            "replies": self._list_replies,
        }

    def say(self, name_or_text: str) -> None:
        """Say a reply by its name, or else a phrase."""
        if name_or_text == CALL:
            self._call()
        else:
            self._say_text(self.texts.get(name_or_text, name_or_text))

    def _call(self) -> None:
        """Call at once for a key of its own, and after a countdown for one on the screen."""
        host, text = self._host, self.texts[CALL]
        call, say = host.services.call, partial(host.say_at_once, text, Urgency.CALL)
        if host.switches and host.switches.is_users_choice:
            call.count_down(text, say, host.switches.step_seconds)
        else:
            call.sound(text, say)

    def _say_text(self, text: str) -> None:
        waiting = [said for said, each in self._last if each.delivery == Delivery.WAITING]
        if waiting != [text] * MOST_REPEATS:
            utterance = self._host.say_at_once(text, Urgency.REPLY)
            self._last.append((text, utterance))
            if text not in self.texts.values():
                self._host.services.call.add_reason(text, utterance.text)

    def _list_urgent(self) -> None:
        """List the user's urgent phrases; or the usual ones, whatever has become of those."""
        language = self._host.language
        try:
            phrases = urgent_phrases(language, read_bank(language))
        except (ForewordError, OSError):
            phrases = []
        phrases = phrases or urgent_phrases(language, shipped_bank(language))
        self._list(tr("Urgent"), phrases or [self.texts[CALL]])

    def _list_replies(self) -> None:
        texts = (text for name, text in self.texts.items() if name != CALL)
        self._list(tr("Quick replies"), texts)

    def _list(self, title: str, texts: Iterable[str]) -> None:
        choices = numbered_choices(texts, self._say_text)
        self._host.services.notices.ask(Dialog(title, choices=choices, is_list=True))
