"""The error model: P(what was typed | the word), as a weighted sum of what differs between them.

`benchmarks.spelling.fit` sets the weights.
"""

from collections.abc import Iterator, Mapping
from math import exp, log
from typing import NamedTuple

from models.text.sounds import unmarked

CONTEXT = "log of the word's probability"  # a poor speller's words are less predictable
MOST = 5  # edits that are told apart
# Not fitted: an accent or an apostrophe is left out on purpose, for being hard to type.
UNMARKED = {"whole, but for a mark": 0.3, "begun, but for a mark": 0.02}


class Attempt(NamedTuple):
    """The letters that were typed for a word."""

    typed: str  # folded
    sound: str
    is_real: bool  # a word as it stands


def traits(attempt: Attempt, word: str, sound: str, is_whole: bool) -> list[str]:
    """What sets an attempt apart from a word, or from the start of it. A trait may recur."""
    from rapidfuzz.distance import OSA, Indel  # no first list needs it

    typed, target = unmarked(attempt.typed), unmarked(word)
    kind = "whole" if is_whole else "begun"
    if target != word and (target == typed or (not is_whole and target.startswith(typed))):
        return [f"{kind}, but for a mark"]
    if not is_whole:
        starts = (target[: len(typed) + more] for more in (0, 1, -1, 2))
        target = min(starts, key=lambda start: OSA.distance(typed, start))
        sound = sound[: len(attempt.sound)]
    edits, missing = OSA.distance(typed, target), len(target) - len(typed)
    found = [
        f"{kind}, {min(edits, MOST)} edits",
        f"{kind}, {min(len(typed), 8)} letters",
        f"{kind}, {min(OSA.distance(attempt.sound, sound), 3)} edits by sound",
    ]
    if attempt.is_real:
        found.append(f"{kind}, a real word, {min(edits, 2)} edits")
    if " " in word:
        return [*found, "a space"]
    found += ["a letter in or out"] * Indel.distance(typed, target)
    found += ["a letter of the bag"] * Indel.distance(sorted(typed), sorted(target))
    found += ["a letter short" if missing > 0 else "a letter long"] * abs(missing)
    if typed[:1] != target[:1]:
        found.append("another first letter")
    if attempt.sound[:1] != sound[:1]:
        found.append("another first sound")
    if is_whole and attempt.sound[-1:] != sound[-1:]:
        found.append("another last sound")
    return [*found, *_edits(target, typed, is_whole)]


def _edits(target: str, typed: str, is_whole: bool) -> Iterator[str]:
    from rapidfuzz.distance import Levenshtein

    for edit in Levenshtein.editops(target, typed):
        kind, at, to = edit.tag, edit.src_pos, edit.dest_pos
        if kind == "replace":
            yield f"{typed[to]} for {target[at]}"
            continue
        text, place, sign = (target, at, "-") if kind == "delete" else (typed, to, "+")
        letter = text[place]
        if letter in (text[place - 1 : place], text[place + 1 : place + 2]):
            yield f"{sign}double"
        elif is_whole and place == len(text) - 1:
            yield f"{sign}{letter} at the end"
        else:
            yield sign + letter


def likelihood(weights: Mapping[str, float], found: list[str], probability: float) -> float:
    """P(what was typed | a word), from their traits and how likely the word was here."""
    if found[0] in UNMARKED:
        return UNMARKED[found[0]]
    total = sum(weights.get(trait, 0) for trait in found)
    return exp(min(total + weights.get(CONTEXT, 0) * log(probability), 0))
