"""The LSTM's opinion of a word beside another, by reading on past each."""

import threading

import numpy as np

from models.lstm.network import Network
from models.lstm.reader import Reader
from models.lstm.steps import RARE
from models.text.tokens import WORD, fold


class Rereader:
    def __init__(self, network: Network) -> None:
        self._network, self._reader = network, Reader(network)
        self._reading = threading.Lock()

    def preference(self, lead: str, word: str, rival: str, trail: str) -> float:
        """How many nats likelier the text is with the rival; 0 if it does not know both."""
        if RARE in (self._network.row_of(fold(each)) for each in (word, rival)):
            return 0
        rival = rival.capitalize() if word[0].isupper() else rival
        with self._reading:
            return self._log_chance(lead, rival + trail) - self._log_chance(lead, word + trail)

    def _log_chance(self, lead: str, text: str) -> float:
        network, total = self._network, 0.0
        for word in WORD.finditer(text):
            query = self._reader.read(lead + text[: word.start()])[0]
            score = network.scores(query, np.array([network.row_of(fold(word[0]))])).item()
            total += score - np.log(np.exp(network.common_scores(query)).sum())
        return total
