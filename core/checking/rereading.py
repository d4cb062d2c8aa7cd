"""A network's opinion of a word beside another, by reading on past each."""

from models.lstm.network import Lstm, LstmState


class Rereader:
    """Compares two words in the same sentence."""

    def __init__(self, network: Lstm) -> None:
        self._network = network
        self._last: LstmState | None = None  # the next lead mostly goes on from it

    def preference(self, lead: str, word: str, rival: str, trail: str) -> float:
        """How many nats likelier the text is with the rival; 0 if the network lacks either."""
        if not (self._network.knows(word) and self._network.knows(rival)):
            return 0
        rival = rival.capitalize() if word[0].isupper() else rival
        state = self._network.read(lead, like=self._last)
        self._last = state
        return state.log_probability(rival + trail) - state.log_probability(word + trail)
