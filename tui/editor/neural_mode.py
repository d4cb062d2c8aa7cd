"""Neural mode as the editor sees it: a switch, and a model that may be loading or have failed."""

from dataclasses import replace

from core.neural.advisors import BackgroundAdvisor
from core.session import Session
from core.user.state import remember
from models.errors import ForewordError

NEURAL = frozenset({"neural"})


class NeuralMode:
    def __init__(self, session: Session) -> None:
        self._session, advisor = session, session.engine.advisor
        self.advisor = advisor if isinstance(advisor, BackgroundAdvisor) else None
        self._is_started = False

    @property
    def is_on(self) -> bool:
        return NEURAL.isdisjoint(self._session.policy.paused)

    @property
    def mark(self) -> str:
        """For the status line."""
        if not (self.advisor and self.is_on) or self.advisor.has_failed:
            return ""
        return "Neural" if self.advisor.is_ready else "Neural…"

    def start(self) -> None:
        """Load the model, unless it is switched off or loaded already."""
        if self.advisor and self.is_on and not self._is_started:
            self._is_started = True
            self.advisor.start()

    def toggle(self) -> None:
        if not self.advisor or self.advisor.has_failed:
            raise ForewordError("No neural model is in use; see `foreword neural status`")
        policy = self._session.policy
        self._session.policy = replace(policy, paused=policy.paused ^ NEURAL)
        self.start()
        remember("neural", self.is_on)

    def close(self) -> None:
        if self.advisor:
            self.advisor.close()
