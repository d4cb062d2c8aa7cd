"""Talk mode: a writer whose text is one message, which Enter speaks."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile

from core.conversation import SENTENCES, Conversation
from core.learning.origins import FOREIGN, PRIVATE, TYPED, without_private
from core.offer import Offer
from core.session import Session
from core.speech.utterance import Delivery, Urgency
from core.switches.layout import Rows, talk_rows
from core.talk.bank import read_bank
from core.talk.history import Message
from core.user.settings import Settings
from models.errors import ForewordError, describe
from tui.screen.controller import Controller, Handlers
from tui.screen.dialog import Dialog, Prompt, Sign
from tui.screen.files import claims
from tui.screen.files.leftovers import clear_leftovers
from tui.screen.files.recovery import find_orphans
from tui.screen.files.text_file import TextFile
from tui.screen.notices import TYPING_SECONDS, Notices
from tui.screen.open_document import OpenDocument
from tui.screen.speaker import open_speech_queue
from tui.talk import menus
from tui.talk.actions import talk_keymap

MOST_REPEATS = 3  # of one reply that wait in a row; more come from a key that is held down


@dataclass(frozen=True)
class _Recall:
    """An earlier message on show, in place of the one that was being written."""

    place: int  # in the history
    shown: str
    set_aside: str
    origins: bytes  # of what was set aside


class Talk(Controller):
    follows_language = False  # a language has its own history, replies and keyboard

    def __init__(
        self, session: Session, settings: Settings, host: Controller | None = None
    ) -> None:
        notices, self._host = host.notices if host else Notices(), host
        document = OpenDocument(session, settings, TextFile(), notices, claims.MESSAGE)
        speech = host.speaker.queue if host else open_speech_queue(settings)
        super().__init__(session, settings, talk_keymap(settings), document, notices, speech)
        self.quit_is_final = host is None
        self._use_language(session.model.language.code)
        self._sentences: tuple[Offer | None, list[str]] = None, []
        self._recall: _Recall | None = None
        self._is_draft_left = False
        document.text_to_rescue = self._draft
        if host is None:
            clear_leftovers()
        self._restore_draft()

    @classmethod
    def beside(cls, host: Controller) -> "Talk":
        """For the editor's menu."""
        policy = host.session.policy
        if not host.session.model.styles:
            policy = replace(policy, style=None)
        session = Session(
            host.session.workspace, replace(policy, language=host.session.model.language.code)
        )
        return cls(session, host.settings, host)

    @property
    def sentences(self) -> list[str]:
        offer = self.document.suggester.offer()
        if self._sentences[0] is not offer:
            self._sentences = offer, self.conversation.sentences(offer)
        return self._sentences[1]

    def keyboard(self) -> Rows:
        words = [each.text for each in self.suggestions]
        return talk_rows(self.session.model.language, words, self.sentences, self.replies)

    def perform(self, action: Callable[[], object]) -> None:
        self.tick()
        super().perform(action)
        self.tick()
        if not self.buffer.text:  # no key is on its way that could take a sign down unread
            self.notices.typed_at = -TYPING_SECONDS

    def tick(self) -> bool:
        """Let go of all on screen that `words forget` may have erased."""
        if not self.conversation.refresh():
            return False
        if self._recall and self.buffer.text == self._recall.shown:
            self._end_recall()
        dialog = self.notices.dialog
        if isinstance(dialog, Sign | menus.HistoryDialog):
            self.notices.clear()
        self.document.suggester.refresh()
        return True

    def close(self) -> str:
        self._leave_draft()
        self.has_quit = True
        return super().close()

    def _works_over(self, dialog: Dialog, key: str, character: str | None, action: str) -> bool:
        """A quick reply works over any question that has no use of its own for the key."""
        if action not in self.replies:
            return super()._works_over(dialog, key, character, action)
        if isinstance(dialog, Prompt):
            return not (character and character.isalnum())
        return not character or all(choice.key != character.lower() for choice in dialog.choices)

    def _action_handlers(self) -> Handlers:
        ask = self.notices.ask
        return super()._action_handlers() | {
            "say": self._say_message,
            **{name: partial(self._reply, name) for name in ("yes", "no", "wait", "call")},
            **{f"sentence_{n + 1}": partial(self._take_sentence, n) for n in range(SENTENCES)},
            "again": lambda: self._speak(
                self.conversation.add_reply(self._last()), Urgency.MESSAGE
            ),
            "large": lambda: ask(Sign("", texts=[self._last()])),
            "bank": lambda: ask(menus.bank(self.conversation.bank, ask, self._append)),
            "history": self._list_history,
            "clear": partial(self._replace_message, ""),
            "help": lambda: ask(menus.help_page(self.keymap)),
            "quit": self._quit,
        }

    def _use_language(self, code: str | None) -> None:
        assert code
        super()._use_language(code)
        language = self.session.model.language
        self.replies = language.replies | self.settings.replies
        try:
            bank = read_bank(language)
        except (ForewordError, OSError) as error:  # a carer's slip must not take the voice away
            bank = {}
            self.notices.tell(describe(error))
        self.conversation = Conversation(self.session, bank)
        self.document.earlier = self.conversation.earlier

    def _reply(self, name: str) -> None:
        text = self.replies[name]
        newest = self.conversation.history[:MOST_REPEATS]
        repeats = takewhile(lambda m: m.text == text and m.delivery == Delivery.WAITING, newest)
        if len(list(repeats)) < MOST_REPEATS:
            urgency = Urgency.CALL if name == "call" else Urgency.REPLY
            self._speak(self.conversation.add_reply(text), urgency)

    def _edit(self, key: str, character: str | None) -> None:
        if key in ("up", "down"):
            self._step_through_history(1 if key == "up" else -1)
        else:
            super()._edit(key, character)

    def _say_message(self) -> None:
        if not self.buffer.text.strip():
            raise ForewordError("Type a message, or take a sentence")
        self.notices.typed_at = -TYPING_SECONDS
        self._say(self.buffer.text, bytes(self.buffer.origins))
        self.document.load(TextFile())
        if self._recall:
            self._end_recall()

    def _say(self, text: str, origins: bytes) -> None:
        self._speak(self.conversation.add(text, origins), Urgency.MESSAGE)
        self.document.suggester.refresh()

    def _speak(self, message: Message, urgency: Urgency) -> None:
        on_delivery = partial(self.conversation.note_delivery, message)
        self.speaker.say_message(message.text, urgency, on_delivery)

    def _last(self) -> str:
        if not self.conversation.history:
            raise ForewordError("Nothing has been said yet")
        return self.conversation.history[0].text

    def _take_sentence(self, index: int) -> None:
        if index < len(self.sentences):
            self._replace_message(self.sentences[index])

    def _replace_message(self, text: str) -> None:
        """Undo brings the old message back."""
        origins = self._origins_of(text, TYPED)
        self.buffer.replace(0, len(self.buffer.text), text, origins=origins)

    def _append(self, text: str) -> None:
        """Add a phrase or an earlier message to what has been written."""
        draft = self.buffer.text
        origins = self._origins_of(text, TYPED)
        if draft and not draft[-1].isspace():
            text, origins = f" {text}", origins[:1] + origins
        self.buffer.replace(len(draft), len(draft), text, origins=origins)

    def _origins_of(self, text: str, usual: bytes) -> bytes:
        is_private = self.session.policy.private or self.conversation.is_unkept(text)
        return (PRIVATE if is_private else usual) * len(text)

    def _step_through_history(self, step: int) -> None:
        latest = self.conversation.messages[: menus.LISTED_MESSAGES]
        texts = list(dict.fromkeys(each.text for each in latest))
        recall = self._recall or _Recall(-1, "", self.buffer.text, bytes(self.buffer.origins))
        place = recall.place + step
        if place == -1:
            self._end_recall()
        elif 0 <= place < len(texts):
            self._recall = replace(recall, place=place, shown=texts[place])
            self._replace_message(texts[place])

    def _end_recall(self) -> None:
        assert self._recall
        recall, self._recall = self._recall, None
        self.buffer.replace(0, len(self.buffer.text), recall.set_aside, origins=recall.origins)

    def _draft(self, text: str) -> str:
        """What to keep on disk. A recalled message is in the history, unless it was changed."""
        if self._recall:
            set_aside = without_private(self._recall.set_aside, self._recall.origins)
            changed = "" if self.buffer.text == self._recall.shown else text
            text = " ".join(filter(None, [set_aside, changed]))
        return self.conversation.without_secrets(text)

    def _list_history(self) -> None:
        def delete(text: str) -> None:
            self.conversation.delete(text)
            if self._recall and self._recall.shown == text:
                self._end_recall()
            self.document.suggester.refresh()
            self.notices.tell("Deleted")

        def say(text: str) -> None:
            self._say(text, self._origins_of(text, FOREIGN))

        texts = (each.text for each in self.conversation.messages)
        self.notices.ask(menus.history(texts, self.notices.ask, say, self._append, delete))

    def _restore_draft(self) -> None:
        """In private mode an earlier draft is left for the next ordinary start."""
        drafts, _ = find_orphans(claims.abandoned_drafts())
        if drafts and not self.session.policy.private:
            self.buffer.become(drafts[0].rescue.text, drafts[0].rescue.cursor)
            self.document.supersede(drafts[0].file)

    def _leave_draft(self) -> None:
        """Keep the half-written message for the next start, or else have it printed."""
        if not self._is_draft_left:
            self._is_draft_left = True
            self.document.rescue_now()
            if not self.document.rescuer.close() and (draft := self.document.unsaved_text()):
                self.notices.parting.append(f"your message could not be kept. It was:\n{draft}")

    def _quit(self) -> None:
        self._leave_draft()
        self.has_quit = True
        if self._host:
            policy = self.session.policy
            self._host.session.change_policy(
                level=policy.level,
                paused=policy.paused,
                private=policy.private or self._host.document.is_private_for_file,
            )
            self._host.guest = None
            self._host.document.rescue_now()  # private mode may have begun or ended
