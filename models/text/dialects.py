"""Words with a British and an American spelling."""

from collections import Counter
from collections.abc import Iterable

BRITISH, AMERICAN = "british", "american"
# Writers of either kind may prefer -ize, so it is a habit of its own.
ISE, IZE = "ise", "ize"


class Dialects:
    """The pairs of spellings, from lines such as "colour color". `twins` maps each way."""

    def __init__(self, lines: str) -> None:
        pairs = [line.split() for line in lines.splitlines()]
        self._american = dict(pairs)
        self.twins = self._american | {american: british for british, american in pairs}

    def side(self, word: str) -> str:
        """The habit that a spelling shows: BRITISH, AMERICAN, ISE or IZE."""
        is_british = word in self._american
        if word.replace("is", "iz") == self.twins[word].replace("is", "iz"):
            return ISE if is_british else IZE
        return BRITISH if is_british else AMERICAN

    def votes(self, uses: Iterable[tuple[str, int]]) -> Counter[str]:
        """How many uses of words show each habit."""
        votes: Counter[str] = Counter()
        for word, count in uses:
            if word in self.twins:
                votes[self.side(word)] += count
        return votes

    def lead(self, word: str, votes: Counter[str]) -> int:
        """How far the votes are for this spelling, and against its twin."""
        british = votes[BRITISH] + votes[ISE] - votes[AMERICAN]
        if self.side(word) in (ISE, IZE):
            british = votes[ISE] - votes[IZE] or british
        return british if word in self._american else -british


def dialect_of_locale(locale: str) -> str | None:
    """The spelling that goes with a locale such as en_GB.UTF-8, if it is an English one."""
    language, _, region = locale.partition(".")[0].partition("_")
    if language != "en" or not region:
        return None
    return AMERICAN if region in ("US", "PH") else BRITISH
