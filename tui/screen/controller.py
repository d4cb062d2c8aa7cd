"""A mode of the screen, such as the editor: what every mode has, and what each must supply."""

from abc import abstractmethod
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from core.phrases.phrase import Phrase
from core.policy import OffenceLevel, Policy
from core.session import Session
from core.speech.utterance import Urgency, Utterance
from core.suggestion import Suggestion
from core.translation import tr, use_language
from core.user.settings import Settings
from core.user.state import remember
from models.language import ENGLISH
from tui.screen import menus
from tui.screen.actions import MOST_WORDS, Handlers
from tui.screen.dialog import Prompt, Sign
from tui.screen.dispatcher import Dispatcher
from tui.screen.keymap import Keymap
from tui.screen.main_menu import MainMenu
from tui.screen.open_document import OpenDocument
from tui.screen.rememberer import Rememberer
from tui.screen.services import Services
from tui.screen.settings.changer import SettingsChanger
from tui.screen.spare_switches import SpareSwitches
from tui.screen.speaker import Speaker
from tui.screen.styled_text import Line
from tui.screen.text import movement
from tui.screen.word_actions import WordActions

if TYPE_CHECKING:  # slow to import
    from rich.console import Console
    from rich.style import Style

    from tui.screen.settings.pages import SettingsPages


class Controller(Dispatcher):
    """Runs the actions that every mode has, and says what the app is to paint for this one."""

    follows_language = True  # from paragraph to paragraph
    first_page: tuple[str, ...]  # the actions on the first page of its menu

    def __init__(
        self,
        session: Session,
        services: Services,
        keymap: Keymap,
        document: OpenDocument,
        *,
        is_first: bool = True,
    ) -> None:
        """The mode that `is_first` closes the services."""
        self.neural = services.neural
        self.speaker = Speaker(session, services)
        self.rememberer = Rememberer(session, document, keymap, services.notices)
        self.is_selecting = False  # movements extend the selection, as they do with Shift
        self.is_new_user = False  # so the hints show the way to the setup
        self._is_first = is_first
        self.ends_program = is_first  # when it quits
        self._on_quit: Callable[[], object] = lambda: None
        super().__init__(session, services, keymap, document)
        self._followed = self.settings
        self._changer = SettingsChanger(self)

    @property
    def suggestions(self) -> list[Suggestion]:
        return self.offer.suggestions

    @property
    def phrase(self) -> Phrase | None:
        """The phrase that its key would take. A hint has that key while it is on show."""
        shown = [] if self.rememberer.hint else self._shown_phrases()
        return shown[0] if shown else None

    @property
    def sign(self) -> Sign | None:
        """What fills the screen, if anything. A question that is asked during a call is shown."""
        dialog = self.notices.dialog or self.services.call.sign
        return dialog if isinstance(dialog, Sign) else None

    def is_at_cursor(self, phrase: Phrase) -> bool:
        """Whether the faint text at the cursor shows a phrase. Tab then takes its first word."""
        starts_with_best = phrase.words[:1] == tuple(self.suggestions[:1])
        return self.settings.ghost_text and phrase.is_likely and starts_with_best

    @abstractmethod
    def status_line(self, width: int) -> Line:
        """The last line but one."""

    @abstractmethod
    def hint_line(self, width: int) -> Line:
        """The last line, while there is no message or switch to take it."""

    def lines_above_text(self, width: int, room: int) -> list[Line]:
        """What stands above the text, which shares `room` rows with it."""
        return []

    def lines_above_list(self, width: int) -> list[Line]:
        """What else can be taken, next to the listed words."""
        return []

    def panel_lines(self, width: int, console: "Console", accent: "Style") -> list[Line]:
        """A panel, which stands below the text, or beside it on a wide screen."""
        return []

    def tick(self) -> bool:
        """Say whether time or another program has changed anything on show. Call it often."""
        sign = self.sign
        return self._changer.tick() | self.services.call.tick() | bool(sign and sign.pages > 1)

    def say_at_once(self, text: str, urgency: Urgency) -> Utterance:
        return self.speaker.say_message(text, urgency)

    def use_screen_language(self) -> None:
        """Have the screen's own words in English, unless the setup is asking in another."""
        if not self.notices.dialog:
            use_language(ENGLISH)

    def follow_settings(self, settings: Settings) -> None:
        """Go by other settings from now on."""
        before, self._followed, policy = self._followed, settings, self.session.policy
        self.services.use(settings)
        self.keymap.follow(settings)
        self.switches = self._new_switches()
        self.spare_switches = SpareSwitches(settings)
        level = settings.level(policy.level == OffenceLevel.SAFE)
        self.session.change_policy(**settings.policy_fields(level, is_talk=policy.is_talk))
        if settings.language != before.language:
            self._use_language(None if settings.language == "auto" else settings.language)
        self.document.suggester.refresh()
        self.document.underliner.refresh()
        self.get_voice_ready()

    def get_voice_ready(self) -> None:
        """Have a natural voice loaded before it is needed."""
        self.services.voices.get_ready(self.language)

    def open_settings(self) -> None:
        """Show the settings screen."""
        self._settings_pages().open()

    def set_up(self) -> None:
        """Ask the questions of the setup."""
        from tui.screen.settings.setup import Setup  # no start needs it

        self.is_new_user = False
        pages = self._settings_pages()
        Setup(self.services, self._changer, pages, self.speaker, self._finish_setup).begin()

    def point_at(self, x: int, y: int, *, drags: bool) -> bool:
        """Move the cursor to a cell of the text, or select up to it. Says whether it did."""
        buffer = self.buffer
        offset = self.document.viewport.offset_at(x, y)
        if drags and offset == buffer.cursor:
            return False
        self.perform(partial(buffer.move, offset, select=drags or self.is_selecting))
        return True

    def when_quit(self, listener: Callable[[], object]) -> None:
        """Have a function called once the user has quit this mode."""
        self._on_quit = listener

    def take_screen(self) -> None:
        """Have the services that every mode shares work for this one."""
        self.neural.follow(self.session)
        self.services.languages.when_installed(self._follow_install)
        self.services.call.covered = None  # it was another mode's
        self.use_screen_language()

    def resume(self, policy: Policy) -> None:
        """Take the screen back, with safe, neural and private mode as another mode left them."""
        self.session.change_policy(level=policy.level, paused=policy.paused)
        if self.settings is not self._followed:
            self.follow_settings(self.settings)
        self.document.privacy.carry_over(policy.private)
        self.rescue()  # private mode may have begun or ended

    def rescue(self) -> None:
        """Put unsaved text on disk. Any thread may call it."""
        self.document.rescuer.flush()

    def close(self) -> str:
        """End the mode, however that comes about, and say what became of any unsaved text."""
        fate = self._leave_text()
        self.document.underliner.stop()
        if self._is_first:
            self.services.close()
        return fate

    @abstractmethod
    def _leave_text(self) -> str:
        """Keep any unsaved text for the next start, and say what became of it."""

    def _quit(self) -> None:
        self.has_quit = True
        self._on_quit()

    def _action_handlers(self) -> Handlers:
        document, ask, clipboard = self.document, self.notices.ask, self.services.clipboard
        words = WordActions(
            self.session, document, self.keymap, self.speaker, self.notices, self.rememberer
        )
        return (
            words.handlers()
            | self.replies.handlers()
            | {
                "phrase": self._take_phrase,
                "undo": lambda: document.buffer.undo(),
                "delete_word": lambda: document.composer.delete_word(),
                "paste": lambda: document.composer.insert(*clipboard.take()),
                "type_number": lambda: ask(Prompt(tr("Type a number"), document.composer.insert)),
                "stop": self.speaker.stop,
                "safe_mode": self._toggle_safe_mode,
                "private": document.toggle_private,
                "neural": self.neural.act,
                "language": self._choose_language,
                "settings": self.open_settings,
                "quit": self._quit,
                "menu": self._open_menu,
            }
        )

    def _edit(self, key: str, character: str | None) -> None:
        composer, buffer = self.document.composer, self.buffer
        pending = buffer.caret.pending
        if character:
            composer.type(character)
            self.speaker.echo(buffer)
        elif key == "enter":
            composer.break_line()
            self.speaker.echo(buffer)
        elif key == "left" and pending and not pending.typed:
            self.handler("endings")()  # back over the automatic space
        elif key == "backspace":
            composer.backspace()
        elif key == "delete":
            composer.delete()
        else:
            self._move(key)

    def _after_edit(self) -> None:
        super()._after_edit()
        self.is_new_user = False

    def _shown_phrases(self) -> list[Phrase]:
        phrases = [each.phrase for each in self.document.suggester.phrases()]
        if self.switches:  # the keyboard has the room of the phrase's row
            return [each for each in phrases[:1] if self.is_at_cursor(each)]
        return phrases

    def _take_phrase(self) -> None:
        if phrase := self.phrase:
            self._write_phrase(phrase)
        elif self.rememberer.hint:
            self.rememberer.accept_hint()

    def _write_phrase(self, phrase: Phrase) -> None:
        self.document.composer.take_phrase(phrase)
        self.speaker.echo(self.buffer)

    def _move(self, key: str) -> None:
        movement.move(self.document.viewport, key, select=self.is_selecting)

    def _open_menu(self) -> None:
        actions, inapplicable = self.keymap.actions.items(), self._inapplicable()
        labels = {name: tr(each.label) for name, each in actions if name not in inapplicable}
        labels |= {f"pick_{n}": each.text for n, each in enumerate(self.suggestions, 1)}
        first_page = self.first_page
        if self.rememberer.hint:
            labels["phrase"] = tr("Remember {text}", text=self.rememberer.hint)
            first_page += ("phrase",)
        MainMenu(self.keymap, first_page, labels, self._menu_entry, self.notices.ask).open()

    def _inapplicable(self) -> set[str]:
        """The actions that could do nothing now, which the menu leaves out."""
        proofer, count = self.document.proofer, len(self.suggestions)
        applies = {
            **{f"pick_{n + 1}": n < count for n in range(MOST_WORDS)},
            "phrase": bool(self.phrase or self.rememberer.hint),
            "read_list": count > 0,
            "block": count > 0,
            "last_doubt": self.language.has_dictionary,
            "come_back": proofer.has_way_back,
            "type_number": self.settings.digits_pick,
            "stop": bool(self.speaker.unsaid or self.services.call.sign),
            "safe_mode": self.language.has_safe_mode,
            "neural": self.neural.is_possible,
        }
        return {name for name, does in applies.items() if not does}

    def _menu_entry(self, action: str) -> Callable[[], object]:
        if action == "quit" and self.switches and self.ends_program:
            return partial(self.notices.ask, menus.quit_question(self.handler(action)))
        return self.handler(action)

    def _settings_pages(self) -> "SettingsPages":
        from tui.screen.settings.pages import SettingsPages  # no start needs it

        return SettingsPages(self.services, self._changer, self.speaker, self.set_up)

    def _finish_setup(self) -> None:
        self.notices.tell(tr("All set. {key} changes any of it", key=self.keymap.reach("settings")))

    def _choose_language(self) -> None:
        self.services.languages.choose(self._use_language, can_follow=True)

    def _follow_install(self, new_code: str | None) -> None:
        """Go on in a language that is new here, or else in this one, whose model may be new."""
        code = new_code or self.language.code
        self.session.start_in(code)
        self._use_language(code if self.session.policy.language else None)
        self.document.suggester.refresh()

    def _use_language(self, code: str | None) -> None:
        self.session.change_policy(language=code)
        self.document.underliner.refresh()

    def _toggle_safe_mode(self) -> None:
        is_on = self.session.policy.level != OffenceLevel.SAFE
        self.session.change_policy(level=self.settings.level(is_on))
        remember(safe_mode=is_on)
