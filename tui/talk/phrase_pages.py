"""The phrase bank on the screen: taking a phrase, keeping a new one, and arranging them."""

from collections.abc import Callable
from functools import partial

from core.conversation import Conversation
from core.talk.bank import add_to_bank, rewrite_group
from core.talk.places import SENTENCES
from core.translation import tr
from models.errors import ForewordError
from tui.screen.dialog import Choice, Dialog, Prompt
from tui.screen.menus import choice_keys, numbered_choices
from tui.screen.services import Services
from tui.screen.settings.changer import SettingsChanger

PIN = "★"


class PhrasePages:
    """Each change is written to the bank's file at once, and then `on_change` is called."""

    def __init__(
        self,
        conversation: Conversation,
        services: Services,
        changer: SettingsChanger,
        on_change: Callable[[], object],
    ) -> None:
        self._conversation, self._services, self._changer = conversation, services, changer
        self._on_change, self._ask = on_change, services.notices.ask

    def choose(self, use: Callable[[str], object]) -> None:
        """Ask for a group, and then for one of its phrases."""

        def open_group(name: str) -> None:
            choices = numbered_choices(self._conversation.bank[name], use)
            self._ask(Dialog(name, choices=choices, is_list=True))

        self._ask_for_group(tr("Phrases"), open_group)

    def keep(self, phrase: str, then: Callable[[], object]) -> None:
        """Ask for a group, old or new, add a phrase to it, and `then` go on."""

        def add(group: str) -> None:
            addition = add_to_bank(self._conversation.language, {group: [phrase]})
            if addition.unwritable:
                raise ForewordError(tr("Not kept: save the phrase bank as UTF-8 first"))
            self._on_change()
            then()
            kept = tr("Kept in {group}", group=group)
            self._services.notices.tell(kept if addition.added else tr("It is in the bank already"))

        naming = Prompt(tr("The new group's name"), lambda name: add(" ".join(name.split())))
        new = Choice("+", tr("A new group"), partial(self._ask, naming))
        groups = numbered_choices(self._conversation.bank, add)
        self._ask(Dialog(tr("Keep it in which group?"), choices=[new, *groups]))

    def arrange(self) -> None:
        """Ask for a group, a phrase, and what to do with that."""
        self._on_change()  # a carer may have changed the file
        self._ask_for_group(tr("Arrange phrases"), self._list_group)

    def _ask_for_group(self, title: str, then: Callable[[str], object]) -> None:
        if not self._conversation.bank:
            raise ForewordError(tr("The phrase bank is empty"))
        self._ask(Dialog(title, choices=numbered_choices(self._conversation.bank, then)))

    def _list_group(self, group: str, place: int = 0) -> None:
        phrases = self._conversation.bank.get(group)
        if not phrases:
            return
        labels = (f"{PIN} {each}" if each in self._pinned else each for each in phrases)
        choices = [
            Choice(key, label, partial(self._open, group, index))
            for key, (index, label) in zip(choice_keys(1), enumerate(labels), strict=False)
        ]
        place = min(place, len(phrases) - 1)
        self._ask(Dialog(group, (), choices, is_list=True, highlighted=place, follows=True))

    def _open(self, group: str, place: int) -> None:
        phrases = self._conversation.bank[group]
        phrase, move = phrases[place], partial(self._move, group, place)
        pinning = tr("Unpin") if phrase in self._pinned else tr("Pin")
        choices = [
            Choice("b", tr("Back"), partial(self._list_group, group, place)),
            Choice("p", pinning, partial(self._toggle_pin, group, place)),
            Choice("e", tr("Edit"), partial(self._ask_for_words, group, place)),
            Choice("t", tr("To the top"), partial(move, 0)),
            Choice("u", tr("Up"), partial(move, max(place - 1, 0))),
            Choice("d", tr("Down"), partial(move, min(place + 1, len(phrases) - 1))),
            Choice("x", tr("Delete"), partial(self._ask_to_delete, group, place)),
        ]
        self._ask(Dialog(f"{group}, {place + 1} / {len(phrases)}", [phrase], choices))

    def _toggle_pin(self, group: str, place: int) -> None:
        phrase, pinned = self._conversation.bank[group][place], self._pinned
        if phrase not in pinned and len(self._conversation.pinned(pinned)) >= SENTENCES:
            self._open(group, place)
            raise ForewordError(tr("Three phrases are pinned already. Unpin one first"))
        others = [each for each in pinned if each != phrase]
        self._pin(others if phrase in pinned else [*pinned, phrase], group, place)

    def _move(self, group: str, place: int, new_place: int) -> None:
        phrases: list[str | None] = list(self._conversation.bank[group])
        phrases.insert(new_place, phrases.pop(place))
        self._rewrite(group, phrases)
        self._open(group, new_place)

    def _ask_for_words(self, group: str, place: int) -> None:
        phrase = self._conversation.bank[group][place]

        def answer(typed: str) -> None:
            self._replace(group, place, " ".join(typed.split()) or phrase)

        prompt = Prompt(tr("Edit"), answer, phrase)
        prompt.field.move(len(phrase))
        self._ask(prompt)

    def _ask_to_delete(self, group: str, place: int) -> None:
        choices = [
            Choice("b", tr("Back"), partial(self._open, group, place)),
            Choice("y", tr("Delete"), partial(self._replace, group, place, None)),
        ]
        self._ask(
            Dialog(tr("Delete this phrase?"), [self._conversation.bank[group][place]], choices)
        )

    def _replace(self, group: str, place: int, new: str | None) -> None:
        phrases = self._conversation.bank[group]
        self._rewrite(group, [*phrases[:place], new, *phrases[place + 1 :]])
        self._list_group(group, place)
        if phrases[place] in self._pinned:
            pinned = (new if each == phrases[place] else each for each in self._pinned)
            self._pin(list(filter(None, pinned)), group, place)

    def _rewrite(self, group: str, phrases: list[str | None]) -> None:
        conversation = self._conversation
        rewrite_group(conversation.language, group, conversation.bank[group], phrases)
        self._on_change()

    @property
    def _pinned(self) -> list[str]:
        return self._services.settings.pinned_phrases

    def _pin(self, pinned: list[str], group: str, place: int) -> None:
        back = partial(self._list_group, group, place)
        self._changer.change({"pinned_phrases": pinned or None}, back)
