"""Plants slips in correct prose, as writers of every ability might make them."""

import random
import re
from collections import defaultdict
from collections.abc import Iterable
from string import ascii_lowercase
from typing import NamedTuple

from benchmarks.spelling.cases import Case
from core.checking.prose import Prose
from models.model import Model
from models.spelling.rivals import RivalTable
from models.text.line_ends import Span

# How often each way is tried. The words that one does not suit are passed over.
WAYS = {"listed": 30, "garbled": 25, "confused": 30, "split": 5, "left out": 5}
REPEATING = 5.0  # times the rate of slips: the share of a misspelt word's other uses that are too
RUNNING_ON = 5.0  # times the rate of slips: the share of commas and full stops that are dropped
# What poor spellers do to a word, each as a pattern and what it may become.
GARBLINGS = [
    ("[aeiou]+", ["a", "e", "i", "o", "u", "ea", "ou", "ee"]),
    (r"(?<=.).", [""]),
    (r"(.)\1", [r"\1"]),
    ("(?<=[aeiou])[lmnprst]", [r"\g<0>\g<0>"]),
    ("(?<=.)(.)(.)", [r"\2\1"]),
    ("e$", [""]),
    ("(?<=[^e])$", ["e"]),
    ("'", [""]),
    ("ck?|k", ["k", "c", "ck", "s"]),
    ("(?<=...)(?:ed|s|ing)$", ["", "d", "t", "in"]),
    ("[st]ion|[ct]ious|ture", ["shun", "shon", "shen", "shus", "cher"]),
    ("[aeiou]r|ph|wh|ch|gh|c(?=[eiy])|y", ["er", "ur", "f", "w", "k", "", "s", "i"]),
    ("(?<=.).", list(ascii_lowercase)),
]


class Planted(NamedTuple):
    """A text with slips, and where they are."""

    text: str
    slips: list[Span]
    meant: list[str]


class Planter:
    """Makes slips from lists of misspellings, from the table of rivals, and at random."""

    def __init__(self, model: Model, cases: Iterable[Case], draw: random.Random) -> None:
        self._model, self._draw = model, draw
        self._left_out = model.language.usage["left_out"].split()
        self._listed: dict[str, list[str]] = defaultdict(list)
        for case in cases:
            self._listed[case.meant].append(case.typed)
        self._confused: dict[str, dict[str, float]] = defaultdict(dict)
        table = RivalTable(model.language)
        for word in model.vocabulary.words:
            for meant, likelihood in table.likelihoods(word).items():
                self._confused[meant][word] = likelihood

    def plant(self, text: str, prose: Prose, rate: float) -> Planted:
        """Spoil about a share of the words of a text that has been read."""
        chosen = self._choose(prose, rate)
        spoilt, done, slips, meant = "", 0, [], []
        for place, wrong in sorted(chosen.items()):
            start, end = prose.start(place), prose.end(place)
            if start < done:
                continue
            spoilt += self._run_on(text[done:start], rate)
            if not wrong:  # the word after it stands for one that is left out
                end, wrong = prose.end(place + 1), prose.written[place + 1]
            elif prose.has_capital(place):
                wrong = wrong.capitalize()
            slips.append((len(spoilt), len(spoilt) + len(wrong)))
            meant.append(text[start:end])
            spoilt, done = spoilt + wrong, end
        return Planted(spoilt + text[done:], slips, meant)

    def _choose(self, prose: Prose, rate: float) -> dict[int, str]:
        draw, tokens, is_real = self._draw, prose.tokens, self._model.lexicon.is_real
        places = [place for place in prose.places if is_real(tokens[place])]
        chosen: dict[int, str] = {}
        while places and len(chosen) < rate * len(places) - draw.random():
            (way,) = draw.choices(list(WAYS), list(WAYS.values()))
            for place in draw.choices(places, k=200):
                wrong = self._spoil(prose, place, way)
                if wrong is not None and wrong != tokens[place]:
                    is_habit = way != "left out" and not is_real(wrong)
                    same = [each for each in places if is_habit and tokens[each] == tokens[place]]
                    repeats = [each for each in same[:4] if draw.random() < REPEATING * rate]
                    chosen |= dict.fromkeys([place, *repeats], wrong)
                    break
            else:
                break
        return chosen

    def _spoil(self, prose: Prose, place: int, way: str) -> str | None:
        draw, word, lexicon = self._draw, prose.tokens[place], self._model.lexicon
        if way == "left out":
            is_inside = prose.follows_closely(place) and prose.follows_closely(place + 1)
            return "" if word in self._left_out and is_inside else None
        if way == "confused":
            slips = self._confused[word]
            is_made = draw.random() < 5 * sum(slips.values())
            return draw.choices(list(slips), list(slips.values()))[0] if is_made else None
        if way == "split":
            cuts = ((word[:cut], word[cut:]) for cut in range(1, len(word) - 2))
            pairs = [pair for pair in cuts if min(map(lexicon.rate, pair)) > 3e-5]
            return " ".join(draw.choice(pairs)) if pairs else None
        if draw.random() > (len(word) - 2) / 6:  # long words are harder
            return None
        if way == "listed":
            return draw.choice(self._listed[word]) if self._listed[word] else None
        for _ in range(draw.randint(1, 1 + len(word) // 4)):
            word = self._garble(word)
        return word

    def _garble(self, word: str) -> str:
        pattern, results = self._draw.choice(GARBLINGS)
        if found := list(re.finditer(pattern, word)):
            part = self._draw.choice(found)
            return (
                word[: part.start()] + part.expand(self._draw.choice(results)) + word[part.end() :]
            )
        return self._garble(word)

    def _run_on(self, text: str, rate: float) -> str:
        def dropped(mark: re.Match[str]) -> str:
            return mark[1].lower() if self._draw.random() < RUNNING_ON * rate else mark[0]

        return re.sub(r"[,.]( (?:[a-z]|[A-Z](?=[a-z])))", dropped, text)
