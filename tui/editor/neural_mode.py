"""Neural mode as the editor sees it: a switch, and a model that may be loading or have failed."""

from core.neural.advisors import BackgroundAdvisor
from core.predictor import Predictor
from core.user.state import remember
from models.errors import ForewordError


class NeuralMode:
    def __init__(self, predictor: Predictor) -> None:
        self._refiner = predictor.neural
        advisor = self._refiner.advisor if self._refiner else None
        self.advisor = advisor if isinstance(advisor, BackgroundAdvisor) else None
        self._is_started = False

    @property
    def mark(self) -> str:
        """For the status line."""
        if not (self._refiner and self._refiner.is_on and self.advisor) or self.advisor.has_failed:
            return ""
        return "Neural" if self.advisor.is_ready else "Neural…"

    def start(self) -> None:
        """Load the model, unless it is switched off or loaded already."""
        if self.advisor and self._refiner and self._refiner.is_on and not self._is_started:
            self._is_started = True
            self.advisor.start()

    def toggle(self) -> None:
        if not (self._refiner and self.advisor) or self.advisor.has_failed:
            raise ForewordError("No neural model is in use; see `foreword neural status`")
        self._refiner.is_on = not self._refiner.is_on
        self.start()
        remember("neural", self._refiner.is_on)

    def collect(self) -> bool:
        return bool(self.advisor and self.advisor.collect())

    def close(self) -> None:
        if self.advisor:
            self.advisor.close()
