"""Proofreading: a walk through the doubts, from the cursor to the end and on from the top."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from core.checking.doubts import Change
from core.editing.place import Edit
from core.learning.store import is_one_word
from core.session import Session
from core.suggestion import Doubt
from models.language import ENGLISH
from models.text.sentences import sentence_at
from models.text.tokens import WORD, fold
from tui.printable import counted, on_one_line
from tui.screen.dialog import Choice, Dialog, Prompt
from tui.screen.keymap import Keymap
from tui.screen.notices import Notices
from tui.screen.open_document import OpenDocument
from tui.screen.proofing import FARTHEST
from tui.screen.speaker import Speaker


class _Position(NamedTuple):
    """How far a walk has come."""

    offset: int = 0  # from which the next doubt is sought
    start: int = 0  # of the first lap, and so the end of the second
    cursor: int = 0  # to which it returns
    is_second_lap: bool = False  # it has gone on from the top
    changes: int = 0

    def after(self, change: Change) -> "_Position":
        """This position once a doubt has been replaced."""
        start, cursor = change.move(self.start), change.move(self.cursor)
        return _Position(change.new_end, start, cursor, self.is_second_lap, self.changes + 1)


class _Step(NamedTuple):
    """An answer that can be taken back."""

    before: _Position
    undo: Callable[[], object]


class Question(Dialog):
    """What to do about one doubt. The keys that take listed words take replacements here too."""

    def __init__(self, title: str, choices: list[Choice], picks: dict[str, str]) -> None:
        super().__init__(title, choices=choices, is_list=True)
        self._picks = picks

    def press(self, key: str, character: str | None) -> Callable[[], object] | None:
        if key in self._picks:
            return super().press(self._picks[key], None)
        return super().press(key, character)


class Walk:
    """Asks about each doubt in turn, and moves on after each answer."""

    def __init__(
        self,
        session: Session,
        document: OpenDocument,
        keymap: Keymap,
        speaker: Speaker,
        notices: Notices,
    ) -> None:
        self._session, self._document = session, document
        self._speaker, self._notices = speaker, notices
        picks = {name: name[-1] for name in keymap.keys if name.startswith("pick_")}
        others = {"accept": "enter", "undo": "b", "read_list": "h", "spell_out": "s"}
        answers = (picks | others).items()
        self._picks = {key: answer for name, answer in answers for key in keymap.keys[name]}
        self._picks["backspace"] = "b"
        self._position = _Position()
        self._steps: list[_Step] = []
        self._is_aloud = False

    def begin(self) -> None:
        """Start at the word that the cursor is in or just after."""
        buffer = self._document.buffer
        start = cursor = buffer.selection[0]
        while start and WORD.match(buffer.text, start - 1, start + 1):
            start -= 1
        self._position = _Position(start, start, cursor)
        self._steps, self._is_aloud = [], False
        self._go_on()

    def _go_on(self) -> None:
        position, text = self._position, self._document.buffer.text
        end = position.start if position.is_second_lap else len(text)
        last = min(position.offset + FARTHEST, end)
        if doubt := self._document.proofer.first_doubt(position.offset, last):
            self._ask(doubt)
        elif last < end:
            self._position = position._replace(offset=last)
            self._document.buffer.move(last)
            choices = [Choice("g", "Go on", self._go_on)]
            self._notices.ask(Question("No doubts so far", choices, self._picks))
        elif not position.is_second_lap and position.start:
            self._position = position._replace(offset=0, is_second_lap=True)
            self._go_on()
        else:
            self._finish()

    def _finish(self) -> None:
        buffer, position = self._document.buffer, self._position
        if not self._steps:
            self._document.proofer.refuse_unchecked_language()
        if buffer.cursor != position.cursor or buffer.selected_text:
            buffer.move(position.cursor)
        changes = counted(position.changes, "change")
        message = f"No more doubts. You made {changes}" if self._steps else "No word is in doubt"
        self._notices.tell(message)
        if self._is_aloud:
            self._speaker.say_list([message])

    def _ask(self, doubt: Doubt) -> None:
        self._document.buffer.select(doubt.start, doubt.end)
        described = self._speaker.with_hint
        choices = [
            Choice(str(n), described(each.text), partial(self._write, doubt, each.text))
            for n, each in enumerate(doubt.replacements, 1)
        ]
        buttons: list[tuple[str, str, Callable[[], object]]] = [
            ("i", "Ignore", partial(self._ignore, doubt)),
            ("t", "Type", partial(self._ask_for_text, doubt)),
            ("h", "Hear", partial(self._hear, doubt)),
            ("s", "Spell", lambda: self._spell(doubt, question)),
        ]
        # An added word is never marked again, which would be wrong for "there".
        model, word = self._session.workspace.model(ENGLISH), fold(doubt.written)
        is_common = model.lexicon.is_real(word) and not model.lexicon.is_unknown(word)
        if WORD.fullmatch(word) and not (is_common and model.vocabulary.usual_form(word) == word):
            buttons.insert(1, ("a", "Add", partial(self._add, doubt)))
        if self._steps:
            buttons.append(("b", "Back", self._go_back))
        choices += [Choice(*button, is_button=True) for button in buttons]
        question = Question(described(on_one_line(doubt.written)), choices, self._picks)
        # A selected word would be lost to the next key, as to the second of Esc and a menu's key.
        question.on_close = partial(self._document.buffer.move, doubt.end)
        self._notices.ask(question)
        if self._is_aloud:
            heard = [f"{choice.key}, {choice.label}" for choice in choices if not choice.is_button]
            self._speaker.say_list([self._said_sentence(doubt.start), *heard])

    def _said_sentence(self, offset: int) -> str:
        text, model = self._document.buffer.text, self._session.model
        start, end = sentence_at(text, offset, model.language.tokenizer)
        return self._speaker.fit_to_say(text, start, end, self._document.markup)

    def _ask_for_text(self, doubt: Doubt) -> None:
        prompt = Prompt("Type what it should be", partial(self._write, doubt), doubt.written)
        prompt.on_close = partial(self._ask, doubt)
        self._notices.ask(prompt)

    def _write(self, doubt: Doubt, text: str) -> None:
        if text == doubt.written:
            self._ignore(doubt)
            return
        self._document.composer.mend(Edit(doubt.start, doubt.end, text, doubt.start + len(text)))
        note = partial(self._session.note_mended, ENGLISH, fold(doubt.written))
        habit = note(fold(text) if is_one_word(doubt.written) and is_one_word(text) else "")

        def undo() -> None:
            self._document.buffer.undo()
            note(habit)

        change = Change(doubt.start, doubt.end, doubt.start + len(text))
        self._answer(self._position.after(change), undo)

    def _ignore(self, doubt: Doubt) -> None:
        self._answer(
            self._position._replace(offset=doubt.end), self._document.proofer.ignore(doubt)
        )

    def _add(self, doubt: Doubt) -> None:
        workspace = self._session.workspace
        words = workspace.words(ENGLISH)
        words.add(doubt.written, workspace.model(ENGLISH).lexicon)
        self._notices.tell(f"Added {doubt.written}")
        self._answer(
            self._position._replace(offset=doubt.end), partial(words.remove, fold(doubt.written))
        )

    def _answer(self, position: _Position, undo: Callable[[], object]) -> None:
        self._steps.append(_Step(self._position, undo))
        self._position = position
        self._document.underliner.refresh()
        self._go_on()

    def _go_back(self) -> None:
        self._position, undo = self._steps.pop()
        undo()
        self._document.underliner.refresh()
        self._go_on()

    def _hear(self, doubt: Doubt) -> None:
        self._is_aloud = True
        self._ask(doubt)

    def _spell(self, doubt: Doubt, question: Question) -> None:
        """Spell the replacement that is highlighted, or else the first."""
        words = [each.text for each in doubt.replacements] or [doubt.written]
        self._notices.ask(question)
        index = question.highlighted
        self._speaker.spell_out(words[index] if index < len(words) else words[0])
