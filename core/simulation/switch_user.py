"""A user of two switches, who writes a text's words and spaces through the real scanner."""

import random
from collections.abc import Iterable
from dataclasses import dataclass

from core.conversation import Conversation
from core.edit_planner import EditPlanner
from core.editing.place import Place
from core.offer import Offer
from core.session import Session
from core.switches.chances import KeyChances
from core.switches.colours import Colours
from core.switches.grid import Grid, ScanTiming, Spot
from core.switches.layout import Rows, help_row, talk_rows
from core.talk.bank import shipped_bank
from core.talk.finder import Recalled
from models.text.sounds import unmarked
from models.text.tokens import WORD, fold

WRONG_ACTION = 2  # actions to get out of a menu or a call, which was chosen by mistake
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
    session: Session,
    texts: Iterable[str],
    mode: str,
    error_rate: float = 0,
    window: int = 5,
    sentences: int = 0,
) -> SwitchTally:
    """Write some texts by "grid" or "colours", with a share of wrong presses, and count actions.

    So many whole `sentences` from the phrase bank are on the keyboard too.
    """
    session.change_policy(fresh_seconds=0)  # a switch is slow enough for every list to be read
    user = _SwitchUser(session, mode, error_rate, window, sentences)
    for text in texts:
        user.write(WORD.findall(fold(text)))
    return user.tally


class _SwitchUser:
    """They take a sentence or a word as soon as it is shown, and delete a mistake at once."""

    def __init__(
        self, session: Session, mode: str, error_rate: float, window: int, sentences: int
    ) -> None:
        self._session = session
        self._mode = mode
        self._error_rate = error_rate
        self._window = window
        self._sentences = sentences
        self._draw = random.Random(1)
        self._chances = KeyChances()
        self._language = session.model.language
        self._conversation = Conversation(session, shipped_bank(self._language))
        self._letters = set(self._language.letters + "'")
        self.tally = SwitchTally()

    def write(self, words: list[str]) -> None:
        place = Place("", 0)
        # The keyboard has one script.
        words = [word for word in words if self._letters.issuperset(map(self._key_of, word))]
        self.tally.characters += sum(len(word) + 1 for word in words)
        for word in words:
            after = self._write_word(place, word, words)
            if after is None:
                return
            place = after

    def _write_word(self, place: Place, word: str, message: list[str]) -> Place | None:
        """Write a word and return the place after it, or None if the whole message was taken."""
        keys = [*map(self._key_of, word), " "]
        spelt = 0
        undone: list[Place] = []  # the places before each mistake that still stands
        behind: list[Place] = []  # and before each letter
        while True:
            offer = self._session.suggest(place, self._window)
            listed = [each.word if each.replaces == spelt else "" for each in offer.suggestions]
            wanted = f"pick_{listed.index(word) + 1}" if word in listed else keys[spelt]
            sentences = self._sentences_for(offer)
            for n, each in enumerate(sentences, 1):
                if WORD.findall(fold(each.text)) == message:
                    wanted = f"sentence_{n}"
            chosen = self._choose(offer, sentences, "backspace" if undone else wanted)
            after = self._pressed(offer, sentences, chosen)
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
            elif chosen.startswith("sentence_"):
                return None
            elif chosen == " " or chosen.startswith("pick_"):
                return after
            else:
                behind.append(place)
                place = after
                spelt += 1

    def _sentences_for(self, offer: Offer) -> list[Recalled]:
        return self._conversation.sentences(offer)[: self._sentences] if self._sentences else []

    def _key_of(self, letter: str) -> str:
        return letter if letter in self._letters else unmarked(letter)

    def _pressed(self, offer: Offer, sentences: list[Recalled], name: str) -> Place | None:
        planner, place = EditPlanner(self._session), offer.place
        if name.startswith("sentence_"):
            text = sentences[int(name[-1]) - 1].text
            return Place(text, len(text))
        if name.startswith("pick_"):
            return planner.take(place, offer.suggestions[int(name[-1]) - 1]).applied(place.text)
        return None if len(name) > 1 else planner.type(place, name).applied(place.text)

    def _choose(self, offer: Offer, sentences: list[Recalled], wanted: str) -> str:
        rows = self._keyboard(offer, sentences)
        spots = {key.name: (y, x) for y, row in enumerate(rows) for x, key in enumerate(row)}
        is_grid = self._mode == "grid"
        scanner = (
            Grid([*map(len, rows)], ScanTiming(), 0)
            if is_grid
            else self._chances.new_scan(rows, offer)
        )
        while True:
            self.tally.actions += 1
            switch = switch_for(scanner, spots[wanted])
            if self._draw.random() < self._error_rate:
                switch = 1 - switch
            if spot := scanner.press(switch, 0):
                return rows[spot[0]][spot[1]].name

    def _keyboard(self, offer: Offer, sentences: list[Recalled]) -> Rows:
        words, replies = [each.text for each in offer.suggestions], self._language.replies
        whole = [(each.text, each.probability) for each in sentences]
        rows = talk_rows(self._language, words, whole, {"wait": replies["wait"]})
        return [*rows, help_row(replies)]


def switch_for(scanner: Grid | Colours, spot: Spot) -> int:
    """The switch to press next, on the way to a key."""
    if isinstance(scanner, Colours):
        return scanner.marks[spot]
    row, column = spot
    if scanner.column is None:
        is_there = scanner.row == row
    elif scanner.row == row:
        is_there = scanner.column == column
    else:
        is_there = scanner.is_on_way_out
    return CHOOSE if is_there else STEP
