"""Derives two lists from the error model: the terms that are no slips, and real words' rivals."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import permutations
from math import log
from pathlib import Path

import click
import wordfreq

from benchmarks.spelling.cases import read_cases
from models.model import Model
from models.spelling.corrector import Correction
from models.text.sounds import unmarked
from models.text.tokens import WORD, is_word

LEAST_FREQUENCY = 4e-8  # of a term, in wordfreq's English
SHORTEST_TERM = 4  # letters
SLIPS_OF_OTHERS = 1.0  # times as often as the error model expects, at most, is a slip written
SOUND_ALIKE_SHARE = 0.03  # of a word's frequency, below which one that sounds the same is a slip

MOST_RIVALS = 8
LEAST_SHARE = 0.02  # of the best rival's score
LEAST_ODDS = 2e-5  # of a rival before its context is seen; hardly any context makes up for less
CONFUSED, SWAPPED = 5e-3, 1e-3  # the least likelihoods within a set of confusables or small words


def terms(model: Model, misspellings: set[str]) -> Iterator[str]:
    """The words that the dictionary lacks, and that people write too often for a slip."""
    frequencies = wordfreq.get_frequency_dict("en", "large")
    sound, language = model.language.sounds.of, model.language

    def may_explain(word: str, other: Correction) -> bool:
        share = frequencies[word] * other.typed / other.score
        is_alike = sound(word) == sound(other.word) and share < SOUND_ALIKE_SHARE
        is_unmarked = unmarked(other.word) == word
        return is_alike or is_unmarked or share < SLIPS_OF_OTHERS * other.typed

    for word, frequency in frequencies.items():
        is_plain = word.isascii() and WORD.fullmatch(word) and word == language.owner(word)
        if frequency < LEAST_FREQUENCY or len(word) < SHORTEST_TERM or not is_plain:
            continue
        if word in misspellings or model.lexicon.is_real(word):
            continue
        if not any(may_explain(word, each) for each in model.corrector.usual_corrections(word)):
            yield word


def rival_lines(model: Model) -> Iterator[str]:
    """A line of `rivals.txt` for each real word that the corpus knows."""
    lexicon, listed = model.lexicon, _listed_rivals(model)
    for word in filter(is_word, model.vocabulary.words):
        if lexicon.is_unknown(word) or not lexicon.is_real(word):
            continue
        found = model.corrector.usual_corrections(word)
        likely = [each for each in found if each.score > LEAST_ODDS * lexicon.rate(word)]
        plain = [each for each in likely if _may_be_rival(model, each.word)]
        near = (each for each in plain[:MOST_RIVALS] if each.score > LEAST_SHARE * plain[0].score)
        likelihoods = {each.word: each.typed for each in near}
        for rival, least in listed[word].items():
            likelihoods[rival] = max(likelihoods.get(rival, 0), least)
        likelihoods.pop(model.language.dialects.twins.get(word, ""), None)
        if likelihoods:
            yield " ".join([word, *(f"{r} {-log(p):.1f}" for r, p in likelihoods.items())])


def _may_be_rival(model: Model, rival: str) -> bool:
    """A name is seldom what a common word was written for. Nor are two words."""
    is_name = not model.vocabulary.usual_form(rival).islower()
    is_unusual = " " in rival or model.lexicon.is_unknown(rival)
    return not is_unusual and (not is_name or model.language.is_always_capital(rival))


def _listed_rivals(model: Model) -> dict[str, dict[str, float]]:
    listed: dict[str, dict[str, float]] = defaultdict(dict)
    small_words = map(str.split, model.language.usage["small_words"])
    for sets, likelihood in ((small_words, SWAPPED), (model.confusables.sets, CONFUSED)):
        for each in sets:
            for word, rival in permutations(each, 2):
                if not model.lexicon.is_unknown(rival):
                    listed[word][rival] = likelihood
    return listed


def _write(path: Path, lines: Iterable[str]) -> None:
    path.write_bytes("".join(f"{line}\n" for line in sorted(lines)).encode())


@click.command(help=__doc__)
@click.argument("pairs", nargs=-1, required=True, type=Path)
def main(pairs: tuple[Path, ...]) -> None:
    model = Model()
    misspellings = {case.typed for file in pairs for case in read_cases(file)}
    _write(model.language.folder / "rivals.txt", rival_lines(model))
    _write(model.language.folder / "terms.txt", terms(model, misspellings))


if __name__ == "__main__":
    main()
