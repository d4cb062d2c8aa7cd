"""Talk mode: a writer whose text is one message, which Enter speaks."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile

from core.conversation import SENTENCES, Conversation
from core.learning.origins import FOREIGN, PRIVATE, TYPED, without_private
from core.session import Session
from core.speech.utterance import Delivery, Urgency
from core.switches.layout import Rows, talk_rows
from core.talk.bank import read_bank
from core.talk.history import Message
from core.user.settings import Settings
from core.word import Offer
from models.errors import ForewordError, describe
from tui.editor.desk import Desk
from tui.editor.dialog import Dialog, Prompt, Sign
from tui.editor.files import claims
from tui.editor.files.leftovers import clear_leftovers
from tui.editor.files.recovery import find_orphans
from tui.editor.files.text_file import TextFile
from tui.editor.prompter import TYPING_SECONDS, Prompter
from tui.editor.speaker import open_speech_queue
from tui.editor.writer import Handlers, Writer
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


class Talk(Writer):
    follows_language = False  # a language has its own history, replies and keyboard

    def __init__(self, session: Session, settings: Settings, host: Writer | None = None) -> None:
        prompter, self._host = host.prompter if host else Prompter(), host
        desk = Desk(session, settings, TextFile(), prompter.tell, claims.MESSAGE)
        speech = host.speaker.queue if host else open_speech_queue(settings)
        super().__init__(session, settings, talk_keymap(settings), desk, prompter, speech)
        self.quit_is_final = host is None
        self._use_language(session.engine.model.language.code)
        self._sentences: tuple[Offer | None, list[str]] = None, []
        self._recall: _Recall | None = None
        self._is_draft_left = False
        if host is None:
            clear_leftovers()
        self._restore_draft()

    @classmethod
    def beside(cls, host: Writer) -> "Talk":
        """For the editor's menu."""
        session = host.session.another()
        session.on_late_answer = host.session.on_late_answer
        return cls(session, host.settings, host)

    @property
    def sentences(self) -> list[str]:
        offer = self.desk.suggester.offer()
        if self._sentences[0] is not offer:
            self._sentences = offer, self.conversation.sentences(offer)
        return self._sentences[1]

    def keyboard(self) -> Rows:
        words = [each.text for each in self.suggestions]
        return talk_rows(self.session.engine.model.language, words, self.sentences, self.replies)

    def perform(self, action: Callable[[], object]) -> None:
        self.tick()
        super().perform(action)
        self.tick()
        if not self.buffer.text:  # no key is on its way that could take a sign down unread
            self.prompter.typed_at = -TYPING_SECONDS

    def tick(self) -> bool:
        """Let go of all on screen that `words forget` may have erased."""
        if not self.conversation.refresh():
            return False
        if self._recall and self.buffer.text == self._recall.shown:
            self._end_recall()
        dialog = self.prompter.dialog
        if isinstance(dialog, Sign | menus.HistoryDialog):
            self.prompter.clear()
        self.desk.suggester.refresh()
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
        ask = self.prompter.ask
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
        self.session.use_language(code)
        language = self.session.engine.model.language
        self.replies = language.replies | self.settings.replies
        try:
            bank = read_bank(language)
        except (ForewordError, OSError) as error:  # a carer's slip must not take the voice away
            bank = {}
            self.prompter.tell(describe(error))
        self.conversation = Conversation(self.session, bank)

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
        self.prompter.typed_at = -TYPING_SECONDS
        self._say(self.buffer.text, bytes(self.buffer.origins))
        self.desk.load(TextFile())
        if self._recall:
            self._end_recall()

    def _say(self, text: str, origins: bytes) -> None:
        self._speak(self.conversation.add(text, origins), Urgency.MESSAGE)
        self.desk.suggester.refresh()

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
            self.desk.with_hidden_text = self._with_message_set_aside
            self._replace_message(texts[place])

    def _end_recall(self) -> None:
        assert self._recall
        recall, self._recall = self._recall, None
        self.buffer.replace(0, len(self.buffer.text), recall.set_aside, origins=recall.origins)

    def _with_message_set_aside(self, text: str) -> str:
        """For the draft on disk. A recalled message is in the history, unless it was changed."""
        if self._recall is None:
            return text
        set_aside = without_private(self._recall.set_aside, self._recall.origins)
        changed = "" if self.buffer.text == self._recall.shown else text
        return " ".join(filter(None, [set_aside, changed]))

    def _list_history(self) -> None:
        def delete(text: str) -> None:
            self.conversation.delete(text)
            if self._recall and self._recall.shown == text:
                self._end_recall()
            self.desk.suggester.refresh()
            self.prompter.tell("Deleted")

        def say(text: str) -> None:
            self._say(text, self._origins_of(text, FOREIGN))

        texts = (each.text for each in self.conversation.messages)
        self.prompter.ask(menus.history(texts, self.prompter.ask, say, self._append, delete))

    def _restore_draft(self) -> None:
        """In private mode an earlier draft is left for the next ordinary start."""
        drafts, _ = find_orphans(claims.abandoned_drafts())
        if drafts and not self.session.policy.private:
            self.buffer.become(drafts[0].rescue.text, drafts[0].rescue.cursor)
            self.desk.supersede(drafts[0].file)

    def _leave_draft(self) -> None:
        """Keep the half-written message for the next start, or else have it printed."""
        if not self._is_draft_left:
            self._is_draft_left = True
            self.desk.rescue_now()
            if not self.desk.rescuer.close() and (draft := self.desk.unsaved_text()):
                self.prompter.parting.append(f"your message could not be kept. It was:\n{draft}")

    def _quit(self) -> None:
        self._leave_draft()
        self.has_quit = True
        if self._host:
            host, policy = self._host.session, self.session.policy
            host.policy = replace(
                policy,
                language=host.policy.language,
                style=host.policy.style,
                private=policy.private or self._host.desk.is_private_for_file,
            )
            self._host.guest = None
            self._host.desk.rescue_now()  # private mode may have begun or ended
