"""Reading a text with the LSTM. What is unchanged since the last text is not read again."""

from models.folder import Array
from models.lstm.network import Network
from models.lstm.steps import Step, Stepper

# A window starts at a multiple of STRIDE in the document, so it depends on the text alone.
LEAST_WINDOW, STRIDE = 300, 900  # characters
MOST_STEPS = 400  # a window of ordinary words has fewer


def window_start(length: int) -> int:
    """Where to begin reading a document, to predict the word at so many characters."""
    return max(length - LEAST_WINDOW, 0) // STRIDE * STRIDE


class Reader:
    def __init__(self, network: Network) -> None:
        self._network, self._stepper = network, Stepper(network.row_of)
        self._steps: list[Step] = []
        self._states = [network.blank]  # before each step, and after the last

    def read(self, text: str, *, skipped: int = 0) -> tuple[Array, int]:
        """The query for the next word, and how many steps it rests on, after those `skipped`."""
        steps = self._stepper.steps(text)
        steps = steps[min(skipped, len(steps) - 1) :][-MOST_STEPS:]
        pairs = enumerate(zip(steps, self._steps, strict=False))
        same = next((n for n, (new, old) in pairs if new != old), min(len(steps), len(self._steps)))
        if same < len(steps):  # otherwise the cursor has only gone back, and may come forward again
            del self._steps[same:], self._states[same + 1 :]
        for step in steps[same:]:
            self._states.append(self._network.advance(self._states[-1], step))
            self._steps.append(step)
        return self._network.query(self._states[len(steps)]), len(steps)
