"""Talk mode: the mode whose text is one message, which Enter speaks."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from core.conversation import Conversation
from core.learning.origins import FOREIGN
from core.noticer import Writing
from core.offer import Offer
from core.phrases.phrase import Phrase
from core.session import Session
from core.speech.utterance import Urgency, Utterance
from core.switches.layout import Rows, talk_rows
from core.talk.bank import read_bank
from core.talk.finder import Recalled
from core.talk.history import Message
from core.talk.places import SENTENCES, share_places
from core.translation import tr, use_language
from core.user.settings import Settings
from core.user.state import load_state, remember
from models.errors import ForewordError, describe
from tui.screen.actions import Handlers
from tui.screen.controller import Controller
from tui.screen.dialog import Sign
from tui.screen.files.leftovers import clear_leftovers
from tui.screen.services import Services
from tui.screen.styled_text import Line
from tui.screen.talk_actions import talk_keymap
from tui.talk import talk_lines, talk_menus
from tui.talk.draft import Draft
from tui.talk.phrase_pages import PhrasePages

MESSAGE_ROWS = 3


class Talk(Controller):
    """Speaks messages and quick replies. It borrows `services` if it opens over another mode."""

    follows_language = False  # a language has its own history, replies and keyboard
    first_page = ("bank", "history", "yes", "no", "call", "urgent", "settings", "help", "quit")

    def __init__(
        self,
        session: Session,
        settings: Settings,
        services: Services | None = None,
        *,
        ends_program: bool = True,
    ) -> None:
        is_first = services is None
        session.change_policy(is_talk=True, typed_capitals=settings.gives_capitals(is_talk=True))
        keymap = talk_keymap(settings, is_over_editor=not ends_program)
        services = services or Services(session, settings)
        self._draft = Draft(session, services, lambda: self.conversation)
        self._recalled: list[Recalled] = []
        self._recalled_for: Offer | None = None
        super().__init__(session, services, keymap, self._draft.document, is_first=is_first)
        self.ends_program = ends_program
        chosen = load_state().talk_language
        goes_on = is_first and not session.policy.language and chosen in session.workspace.codes
        self._use_language(chosen if goes_on else self.language.code)
        if is_first:
            clear_leftovers()
        self._draft.restore()

    @classmethod
    def over(cls, mode: Controller, *, ends_program: bool = False) -> "Talk":
        """Talk mode as it opens from another mode: with that one's language, policy and voice."""
        session = mode.session
        style = session.policy.style if session.model.styles else None
        policy = replace(session.policy, language=mode.language.code, style=style)
        own = Session(session.workspace, policy)
        return cls(own, mode.settings, mode.services, ends_program=ends_program)

    @property
    def places(self) -> list[Recalled | Phrase]:
        """The whole sentences and the phrases that are on offer. Switches have only sentences."""
        offer, suggester = self.offer, self.document.suggester
        if offer is not self._recalled_for:
            self._recalled = self.conversation.sentences(offer, self.settings.pinned_phrases)
            self._recalled_for = offer
        phrases = [] if self.switches else suggester.phrases()
        may_replace = not suggester.are_phrases_late
        return share_places(self.buffer.text, self._recalled, phrases, may_replace=may_replace)

    @property
    def sentences(self) -> list[str]:
        """What stands in each of those places. Dots show where a phrase is only a part."""
        lead = "… " if self.buffer.text.removesuffix(self.offer.prefix).strip() else ""
        return [
            f"{lead}{each.text}{'' if each.mark else ' …'}"
            if isinstance(each, Phrase)
            else f"{'… ' if each.start else ''}{each.text}"
            for each in self.places
        ]

    def keyboard(self) -> Rows:
        words = [each.text for each in self.suggestions]
        sentences = zip(self.sentences, (each.probability for each in self.places), strict=True)
        replies = {"wait": self.replies.texts["wait"], **self.replies.own}
        return talk_rows(self.language, words, list(sentences), replies)

    def say_at_once(self, text: str, urgency: Urgency) -> Utterance:
        return self._speak(self.conversation.add_reply(text), urgency)

    def use_screen_language(self) -> None:
        use_language(self.language.code)

    def status_line(self, width: int) -> Line:
        return talk_lines.status_line(self, width)

    def hint_line(self, width: int) -> Line:
        return talk_lines.hint_line(self, width)

    def lines_above_text(self, width: int, room: int) -> list[Line]:
        return talk_lines.history_lines(self.conversation.history, width, room - MESSAGE_ROWS)

    def lines_above_list(self, width: int) -> list[Line]:
        return talk_lines.sentence_lines(self, self.sentences, width)

    def perform(self, action: Callable[[], object]) -> None:
        self._drop_forgotten()
        super().perform(action)
        self._drop_forgotten()
        if not self.buffer.text:
            self.notices.note_typing_ended()

    def tick(self) -> bool:
        return super().tick() | self._drop_forgotten()

    def _drop_forgotten(self) -> bool:
        """Let go of all on screen that `words forget` may have erased, and say whether it ran."""
        if not self.conversation.refresh():
            return False
        self._draft.drop_recalled(self.buffer.text)
        if isinstance(self.notices.dialog, Sign | talk_menus.HistoryDialog):
            self.notices.clear()
        self.document.suggester.refresh()
        return True

    def _action_handlers(self) -> Handlers:
        ask, draft = self.notices.ask, self._draft
        return super()._action_handlers() | {
            "say": self._say_draft,
            **{f"sentence_{n + 1}": partial(self._take_sentence, n) for n in range(SENTENCES)},
            "again": lambda: self._speak(self.conversation.add_reply(self._last_said())),
            "large": lambda: ask(Sign("", texts=[self._last_said()])),
            "bank": lambda: self._phrase_pages().choose(draft.append),
            "keep": lambda: self._phrase_pages().keep(draft.fit_for_bank(), draft.begin_next),
            "arrange": lambda: self._phrase_pages().arrange(),
            "history": self._list_history,
            "clear": partial(draft.replace, ""),
            "help": lambda: ask(talk_menus.help_page(self.keymap, self.replies.texts)),
        }

    def _inapplicable(self) -> set[str]:
        missing = {f"sentence_{n + 1}" for n in range(len(self.places), SENTENCES)}
        missing |= set() if self.conversation.history else {"again", "large"}
        missing |= set() if self.buffer.text else {"clear", "say", "keep"}
        return super()._inapplicable() | missing

    def _phrase_pages(self) -> PhrasePages:
        def follow_bank() -> None:
            self.conversation.use_bank(read_bank(self.language))
            self.document.suggester.refresh()

        return PhrasePages(self.conversation, self.services, self._changer, follow_bank)

    def _edit(self, key: str, character: str | None) -> None:
        if key in ("up", "down"):
            self._draft.step_through_history(1 if key == "up" else -1)
        else:
            super()._edit(key, character)

    def _choose_language(self) -> None:
        def use(code: str | None) -> None:
            self._use_language(code)
            remember(talk_language=self.language.code)

        self.services.languages.choose(use, can_follow=False)

    def _follow_install(self, new_code: str | None) -> None:
        super()._follow_install(new_code)
        if new_code:
            with suppress(OSError):  # it is in use, which is what matters
                remember(talk_language=new_code)

    def _use_language(self, code: str | None) -> None:
        super()._use_language(code or self.language.code)
        try:
            bank = read_bank(self.language)
        except (ForewordError, OSError) as error:  # a carer's slip must not take the voice away
            bank = {}
            self.notices.tell(describe(error))
        self.conversation = Conversation(self.session, bank)
        self.use_screen_language()
        self.get_voice_ready()

    def _say_draft(self) -> None:
        if not self._draft.text.strip():
            raise ForewordError(tr("Type a message, or take a sentence"))
        self.notices.note_typing_ended()
        text, origins = self._draft.text, self._draft.origins
        # The message before may say that this one is a secret.
        earlier = "".join(f"{each.text}\n\n" for each in self.conversation.history[:1])
        self._say(text, origins)
        self._draft.begin_next()
        name = f"message {self.conversation.history[0].when}"
        self.rememberer.read(Writing(earlier + text, FOREIGN * len(earlier) + origins, name))

    def _say(self, text: str, origins: bytes) -> None:
        self._speak(self.conversation.add(text, origins))
        self.document.suggester.refresh()

    def _speak(self, message: Message, urgency: Urgency = Urgency.MESSAGE) -> Utterance:
        on_delivery = partial(self.conversation.note_delivery, message)
        return self.speaker.say_message(message.text, urgency, on_delivery)

    def _last_said(self) -> str:
        if not self.conversation.history:
            raise ForewordError(tr("Nothing has been said yet"))
        return self.conversation.history[0].text

    def _take_sentence(self, index: int) -> None:
        for taken in self.places[index : index + 1]:
            if isinstance(taken, Phrase):
                self._write_phrase(taken)
            else:
                self._draft.replace(taken.text, taken.start)

    def _shown_phrases(self) -> list[Phrase]:
        return [each for each in super()._shown_phrases() if self.switches or each in self.places]

    def _list_history(self) -> None:
        ask, draft = self.notices.ask, self._draft

        def say(text: str) -> None:
            self._say(text, draft.origins_for(text, FOREIGN))

        def delete(text: str) -> None:
            self.conversation.delete(text)
            draft.drop_recalled(text)
            self.document.suggester.refresh()
            self.notices.tell(tr("Deleted"))

        texts = (each.text for each in self.conversation.messages)
        ask(talk_menus.history(texts, ask, say=say, edit=draft.append, delete=delete))

    def _quit(self) -> None:
        self._draft.close()
        super()._quit()

    def _leave_text(self) -> str:
        self._draft.close()
        return ""
