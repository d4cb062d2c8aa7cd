"""What the actions on words do: taking, hearing, checking, keeping and blocking them."""

from functools import partial

from core.learning.user_words import UserWords
from core.session import Session
from core.suggestion import Suggestion
from core.translation import tr
from models.errors import ForewordError
from tui.screen import menus
from tui.screen.actions import MOST_WORDS, Handlers
from tui.screen.keymap import Keymap
from tui.screen.notices import Notices
from tui.screen.open_document import OpenDocument
from tui.screen.rememberer import Rememberer
from tui.screen.speaker import Speaker


class WordActions:
    """Carries out the menu's group "Words", which is the same in every mode."""

    def __init__(
        self,
        session: Session,
        document: OpenDocument,
        keymap: Keymap,
        speaker: Speaker,
        notices: Notices,
        rememberer: Rememberer,
    ) -> None:
        self._session = session
        self._document = document
        self._keymap = keymap
        self._speaker = speaker
        self._notices = notices
        self._rememberer = rememberer

    def handlers(self) -> Handlers:
        """What to run for each action, by its name."""
        document, ask = self._document, self._notices.ask
        return {
            "accept": partial(self._pick, 0),
            **{f"pick_{n + 1}": partial(self._pick, n) for n in range(MOST_WORDS)},
            "endings": lambda: document.suggester.list_endings(),
            "read_list": lambda: self._speaker.read_list(document.suggester.listed()),
            "spell_out": self._spell_out,
            "last_doubt": self._go_to_doubt,
            "come_back": lambda: document.proofer.come_back(),
            "add_word": lambda: ask(menus.word_to_add(document.buffer, self._rememberer.add)),
            "remember": self._rememberer.remember_here,
            "your_words": self._list_words,
            "block": lambda: ask(menus.word_to_block(document.suggester.listed(), self._block)),
        }

    def _pick(self, index: int) -> None:
        listed = self._document.suggester.listed()
        if index < len(listed):
            self._take(listed[index])

    def _take(self, suggestion: Suggestion) -> None:
        document = self._document
        self._session.note_taken(document.suggester.offer(), suggestion)
        document.composer.take(suggestion)
        self._speaker.echo(document.buffer)

    def _spell_out(self) -> None:
        word = menus.word_at(self._document.buffer)
        if not word:
            raise ForewordError(tr("There is no word here"))
        self._speaker.spell_out(word)

    def _go_to_doubt(self) -> None:
        self._document.proofer.go_to_doubt()
        again, back, add = map(self._keymap.reach, ("last_doubt", "come_back", "add_word"))
        self._notices.tell(f"Take a word. {again} passes it; {back} returns; {add} adds it")

    def _list_words(self) -> None:
        from tui.screen.your_words import YourWords  # no start needs it

        YourWords(self._session, self._document, self._notices).show()

    def _block(self, word: str) -> None:
        self._user_words().block(word)
        self._document.suggester.refresh()
        self._notices.tell(
            tr("Blocked. {key} can take that back", key=self._keymap.reach("your_words"))
        )

    def _user_words(self) -> UserWords:
        workspace, model = self._session.workspace, self._session.model
        return workspace.words(model.language.code)
