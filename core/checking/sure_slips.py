"""Slips that need no weighing: "the the", "would of", "cpus"."""

from core.checking.doubts import Finding
from core.checking.prose import Prose
from models.model import Model
from models.text.tokens import END

LEAST_DOUBLED_RATE = 5e-5  # a rarer word that stands twice is mostly a sound or a name


class SureSlips:
    """Finds them by the language's rules."""

    def __init__(self, model: Model) -> None:
        usage = model.language.usage
        self._judge, self._lexicon, self._language = model.judge, model.lexicon, model.language
        self._may_double = frozenset(usage["may_double"].split())
        self._by_pair = {
            (last, wrong): (right, rule)
            for rule in usage["sure_slips"]
            for last in rule["after"].split()
            for wrong, right in rule["replace"].items()
        }

    def at(self, prose: Prose, place: int) -> Finding | None:
        """The slip that ends at a word, if there is one."""
        last, word = prose.tokens[place - 1], prose.tokens[place]
        if word == last and self._is_doubled(prose, place):
            return Finding(place - 1, place, {word: 1})
        if (last, word) in self._by_pair and prose.follows_closely(place):
            right, rule = self._by_pair[last, word]
            if _holds_before(rule, *[*prose.tokens[place + 1 : place + 3], END, END][:2]):
                return Finding(place, place, {right: 1})
        is_plain = prose.written[place].islower() and word not in prose.code_words
        if is_plain and self._judge.acronym_plural(word):
            return Finding(place, place, {word: 1})
        return None

    def _is_doubled(self, prose: Prose, place: int) -> bool:
        """A name such as "Bora Bora" is not, and nor is a sound such as "baa baa"."""
        word = prose.tokens[place]
        is_plain = prose.written[place].islower() or self._language.is_always_capital(word)
        is_meant = word in self._may_double or self._lexicon.rate(word) < LEAST_DOUBLED_RATE
        return is_plain and not is_meant and prose.follows_closely(place)


def _holds_before(rule: dict[str, str], following: str, then: str) -> bool:
    """Whether a rule holds before two tokens."""
    if "before" in rule:
        return following in rule["before"].split() and then in rule["then"].split()
    return following not in rule.get("unless_before", "").split()
