"""Talk mode: a writer whose text is one message, which Enter speaks."""

from dataclasses import dataclass, replace
from functools import partial

from core.conversation import SENTENCES, Conversation
from core.learning.origins import FOREIGN, TYPED
from core.session import Session
from core.switches.layout import Rows, talk_rows
from core.talk.bank import read_bank
from core.user.settings import Settings
from core.word import Offer
from models.errors import ForewordError, describe
from tui.editor.desk import Desk
from tui.editor.dialog import Dialog
from tui.editor.files import claims
from tui.editor.files.recovery import find_orphans
from tui.editor.files.text_file import TextFile
from tui.editor.prompter import Prompter
from tui.editor.writer import Handlers, Writer
from tui.talk import menus
from tui.talk.actions import talk_keymap


@dataclass
class Sign(Dialog):
    """A message in large letters. Its title says why, if speech failed."""

    text: str = ""


class Talk(Writer):
    follows_language = False  # a language has its own history, replies and keyboard

    def __init__(self, session: Session, settings: Settings, host: Writer | None = None) -> None:
        prompter, self._host = host.prompter if host else Prompter(), host
        desk = Desk(session, settings, TextFile(), prompter.tell, claims.MESSAGE)
        super().__init__(session, settings, talk_keymap(settings), desk, prompter)
        self._use_language(session.engine.model.language.code)
        self._sentences: tuple[Offer | None, list[str]] = None, []
        self._recalled = -1  # a place in the history
        self._set_aside = ""  # the message that was there before
        self._restore_message()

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

    def enter(self, key: str, character: str | None, action: str | None) -> None:
        """No key is lost to a sign, and a quick reply works over any question."""
        dialog = self.prompter.dialog
        if isinstance(dialog, Sign) and key not in ("escape", "enter"):
            self.prompter.dialog = None
        if dialog and action in self.replies and not character:
            self.perform(self.handler(action))
        else:
            super().enter(key, character, action)

    def close(self) -> str:
        super().close()
        return ""  # the message comes back by itself

    def _action_handlers(self) -> Handlers:
        ask = self.prompter.ask
        return super()._action_handlers() | {
            "say": self._say_message,
            **{name: partial(self._reply, name) for name in ("yes", "no", "wait", "call")},
            **{f"sentence_{n + 1}": partial(self._take_sentence, n) for n in range(SENTENCES)},
            "again": lambda: self._speak(self._last()),
            "large": lambda: ask(Sign("", text=self._last())),
            "bank": lambda: ask(menus.bank(self.conversation.bank, ask, self._use)),
            "history": self._list_history,
            "clear": partial(self._use, ""),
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
        self.last_said = next((each.text for each in self.conversation.history), "")

    def _reply(self, name: str) -> None:
        self._speak(self.replies[name], waits=False)

    def _edit(self, key: str, character: str | None) -> None:
        if key in ("up", "down"):
            self._recall(1 if key == "up" else -1)
        else:
            super()._edit(key, character)

    def _say_message(self) -> None:
        text, origins = self.buffer.text, self.buffer.origins
        if not text.strip():
            raise ForewordError("Type a message, or take a sentence")
        self._say(text, origins)
        self.desk.load(TextFile())
        if self._recalled >= 0 and self._set_aside:
            self._use(self._set_aside)
        self._recalled = -1

    def _say(self, text: str, origins: bytearray) -> None:
        self._speak(text)
        self.conversation.say(text, origins)
        self.desk.suggester.refresh()

    def _speak(self, text: str, *, waits: bool = True) -> None:
        def show(problem: str) -> None:
            self.prompter.ask(Sign(problem, text=text))
            self.prompter.ring()

        self.last_said = " ".join(text.split())
        self.prompter.tell("" if waits else f"Said: {self.last_said}")
        try:
            self.voice.say(text, lambda why: self.prompter.later(partial(show, why)), waits=waits)
        except ForewordError as error:
            show(str(error))

    def _last(self) -> str:
        if not self.last_said:
            raise ForewordError("Nothing has been said yet")
        return self.last_said

    def _take_sentence(self, index: int) -> None:
        if index < len(self.sentences):
            self._use(self.sentences[index])

    def _use(self, text: str) -> None:
        """In place of the message. Undo brings that back."""
        origin = (
            FOREIGN if self.session.policy.private or self.conversation.is_unkept(text) else TYPED
        )
        self.buffer.replace(0, len(self.buffer.text), text, origins=origin * len(text))

    def _recall(self, step: int) -> None:
        texts = list(dict.fromkeys(each.text for each in self.conversation.history[:200]))
        if self._recalled < 0:
            self._set_aside = self.buffer.text
        if -1 <= self._recalled + step < len(texts):
            self._recalled += step
            self._use(texts[self._recalled] if self._recalled >= 0 else self._set_aside)
            self.desk.set_aside = {self.buffer.text: self._set_aside}

    def _list_history(self) -> None:
        def delete(text: str) -> None:
            self.conversation.delete(text)
            self.last_said *= self.last_said != text
            self.desk.suggester.refresh()
            self.prompter.tell("Deleted")

        def say(text: str) -> None:
            self._say(text, bytearray(FOREIGN * len(text)))

        texts = (each.text for each in self.conversation.history)
        self.prompter.ask(menus.history(texts, self.prompter.ask, say, self._use, delete))

    def _restore_message(self) -> None:
        for orphan in find_orphans(claims.survey(claims.MESSAGE)[1])[0][:1]:
            self.buffer.become(orphan.rescue.text, orphan.rescue.cursor)
            if self.desk.rescue_now():
                orphan.file.unlink(missing_ok=True)

    def _quit(self) -> None:
        if self.session.policy.private:
            self.desk.drop_rescue_copy()
        else:
            self.desk.abandon()
        self.has_quit = True
        if self._host:
            host, policy = self._host.session, self.session.policy
            host.policy = replace(policy, language=host.policy.language, style=host.policy.style)
            self._host.guest = None
