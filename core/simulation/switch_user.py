"""A user of two switches, who writes a text's words and spaces through the real scanner."""

import random
from collections.abc import Iterable
from dataclasses import dataclass

from core.edit_planner import EditPlanner
from core.editing.place import Place
from core.offer import Offer
from core.session import Session
from core.switches.chances import KeyChances
from core.switches.colours import Colours
from core.switches.grid import Grid, ScanTiming, Spot
from core.switches.layout import talk_rows
from models.text.sounds import unmarked
from models.text.tokens import WORD, fold

WRONG_ACTION = 2  # actions to get out of a menu or the like, which was chosen by mistake
STEP, CHOOSE = 0, 1  # the switches of a grid


@dataclass
class SwitchTally:
    """The actions that some characters took."""

    characters: int = 0
    actions: int = 0  # steps and presses

    @property
    def actions_per_character(self) -> float:
        return self.actions / max(self.characters, 1)


def simulate_switches(
    session: Session, texts: Iterable[str], mode: str, error_rate: float = 0, window: int = 5
) -> SwitchTally:
    """Write some texts by "grid" or "colours", with a share of wrong presses, and count actions."""
    user = _SwitchUser(session, mode, error_rate, window)
    for text in texts:
        user.write(WORD.findall(fold(text)))
    return user.tally


class _SwitchUser:
    """They take a word as soon as it is listed, and delete a mistake at once."""

    def __init__(self, session: Session, mode: str, error_rate: float, window: int) -> None:
        self._session = session
        self._mode = mode
        self._error_rate = error_rate
        self._window = window
        self._draw = random.Random(1)
        self._chances = KeyChances()
        language = session.model.language
        self._letters = set("".join(language.keyboard) + "'")
        self.tally = SwitchTally()

    def write(self, words: list[str]) -> None:
        place = Place("", 0)
        for word in words:
            if self._letters.issuperset(map(self._key_of, word)):  # the keyboard has one script
                place = self._write_word(place, word)
                self.tally.characters += len(word) + 1

    def _write_word(self, place: Place, word: str) -> Place:
        keys = [*map(self._key_of, word), " "]
        spelt = 0
        undone: list[Place] = []  # the places before each mistake that still stands
        behind: list[Place] = []  # and before each letter
        while True:
            offer = self._session.suggest(place, self._window)
            listed = [each.word if each.replaces == spelt else "" for each in offer.suggestions]
            wanted = f"pick_{listed.index(word) + 1}" if word in listed else keys[spelt]
            chosen = self._choose(offer, "backspace" if undone else wanted)
            after = self._pressed(offer, chosen)
            if chosen == "backspace" and undone:
                place = undone.pop()
            elif chosen == "backspace" and behind:
                place = behind.pop()
                spelt -= 1
            elif after is None:
                self.tally.actions += WRONG_ACTION
            elif chosen != wanted or undone:
                undone.append(place)
                place = after
            elif chosen == " " or chosen.startswith("pick_"):
                return after
            else:
                behind.append(place)
                place = after
                spelt += 1

    def _key_of(self, letter: str) -> str:
        return letter if letter in self._letters else unmarked(letter)

    def _pressed(self, offer: Offer, name: str) -> Place | None:
        planner, place = EditPlanner(self._session), offer.place
        if name.startswith("pick_"):
            return planner.take(place, offer.suggestions[int(name[-1]) - 1]).applied(place.text)
        return None if len(name) > 1 else planner.type(place, name).applied(place.text)

    def _choose(self, offer: Offer, wanted: str) -> str:
        words = [each.text for each in offer.suggestions]
        model = self._session.model
        rows = talk_rows(model.language, words, [], model.language.replies)
        spots = {key.name: (y, x) for y, row in enumerate(rows) for x, key in enumerate(row)}
        is_grid = self._mode == "grid"
        scanner = (
            Grid([*map(len, rows)], ScanTiming(), 0)
            if is_grid
            else Colours(self._chances.of(rows, offer))
        )
        while True:
            self.tally.actions += 1
            switch = _switch_for(scanner, spots[wanted])
            if self._draw.random() < self._error_rate:
                switch = 1 - switch
            if spot := scanner.press(switch, 0):
                return rows[spot[0]][spot[1]].name


def _switch_for(scanner: Grid | Colours, spot: Spot) -> int:
    if isinstance(scanner, Colours):
        return scanner.marks[spot]
    row, column = spot
    if scanner.column is None:
        is_there = scanner.row == row
    elif scanner.row == row:
        is_there = scanner.column == column
    else:  # the place after a wrong row's last key leads out of it
        is_there = scanner.column == scanner.sizes[scanner.row]
    return CHOOSE if is_there else STEP
