"""How a user's presses are timed, and the scan step that would suit them. It holds no text."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from statistics import fmean, quantiles

from core.user import places
from core.user.atomic import write_private

FORMAT_VERSION = 1
LEAST_PRESSES, MOST_PRESSES = 30, 200
# A step suits if the mean press comes at this share of it (Simpson, Koester and LoPresti, 2006).
PRESS_SHARE = 0.65
SPARE = 1.1  # times the slowest presses
MOST_CORRECTIONS = 0.25  # for each choice; with more, the scan is too fast whatever the timing
SLOWER, FASTEST_CHANGE = 1.25, 0.7  # times the present step
SHORTEST_STEP_MS = 300


@dataclass
class ScanFigures:
    """The latest presses at one step time."""

    step_ms: int = 0
    delays_ms: list[int] = field(default_factory=list)  # from the light's move to the press
    choices: float = 0
    corrections: float = 0  # deletions, undoings, and rows that were left again

    def follow(self, step_ms: int) -> None:
        """Start again if the step has changed."""
        if step_ms != self.step_ms:
            self.step_ms, self.delays_ms, self.choices, self.corrections = step_ms, [], 0, 0

    def note_press(self, seconds: float) -> None:
        """Take in how long after a step a press came."""
        self.delays_ms = [*self.delays_ms, round(1000 * seconds)][-MOST_PRESSES:]

    def note_choice(self, *, is_correction: bool) -> None:
        """Count a choice. Old ones fade."""
        kept = 1 - 1 / MOST_PRESSES
        self.choices = kept * self.choices + 1
        self.corrections = kept * self.corrections + (1 if is_correction else 0)

    def suitable_step_ms(self) -> int | None:
        """To the nearest tenth of a second; or None, until there are presses enough."""
        if len(self.delays_ms) < LEAST_PRESSES:
            return None
        is_hard = self.corrections > MOST_CORRECTIONS * self.choices
        step = max(
            fmean(self.delays_ms) / PRESS_SHARE,
            SPARE * quantiles(self.delays_ms, n=20)[-1],
            self.step_ms * (SLOWER if is_hard else FASTEST_CHANGE),
            SHORTEST_STEP_MS,
        )
        return 100 * round(step / 100)


def load_figures() -> ScanFigures:
    """The stored figures. If they cannot be read, they start again."""
    with suppress(OSError, ValueError, TypeError, KeyError, OverflowError, RecursionError):
        stored = json.loads(places.scan_figures_file().read_bytes())
        delays = [int(each) for each in stored["delays_ms"]]
        counts = float(stored["choices"]), float(stored["corrections"])
        return ScanFigures(int(stored["step_ms"]), delays, *counts)
    return ScanFigures()


def save_figures(figures: ScanFigures) -> None:
    """Store them. They are only advice, so this never fails."""
    stored = {"format": FORMAT_VERSION, **asdict(figures)}
    with suppress(OSError):
        places.make_private_folder(places.data_folder())
        write_private(places.scan_figures_file(), json.dumps(stored).encode())
