"""Sharing talk mode's places between recalled sentences and new phrases."""

from collections.abc import Sequence
from math import inf

from core.phrases.choice import Chosen
from core.phrases.phrase import Phrase
from core.talk.finder import Recalled
from core.talk.sentence_index import plain_words

SENTENCES = 3  # places
FIXED_CHANCE = 0.02  # that a pinned or urgent phrase is the next message
KEYS_A_WORD = 1.5  # that the words of a message take, with suggestions


def with_fixed_places(
    likeliest: Sequence[Recalled], pinned: Sequence[str], urgent: Sequence[str]
) -> list[Recalled]:
    """The places while nothing is typed: pinned phrases first, and the first urgent one last."""
    last = [each for each in urgent[:1] if each not in pinned] if len(pinned) < SENTENCES else []
    others = [each for each in likeliest if each.text not in (*pinned, *last)]
    before = [*(Recalled(each, FIXED_CHANCE) for each in pinned), *others]
    return before[: SENTENCES - len(last)] + [Recalled(each, FIXED_CHANCE) for each in last]


def share_places(
    typed: str, recalled: Sequence[Recalled], phrases: Sequence[Chosen], *, may_replace: bool
) -> list[Recalled | Phrase]:
    """Give each place to what is expected to save the most keys. A sentence never moves.

    The best sentence stays. With nothing typed they all do, so that the urgent ones are in reach.
    """
    places: list[Recalled | Phrase] = list(recalled)
    keys = [_keys_saved(typed, each) if place else inf for place, each in enumerate(recalled)]
    for each in phrases:
        if any(_repeats(each.phrase, sentence) for sentence in recalled):
            continue
        if len(places) < SENTENCES:
            places.append(each.phrase)
            keys.append(each.keys)
        elif may_replace and typed.strip() and each.keys > min(keys):
            weakest = min(reversed(range(SENTENCES)), key=keys.__getitem__)
            places[weakest], keys[weakest] = each.phrase, each.keys
    return places


def _keys_saved(typed: str, sentence: Recalled) -> float:
    words_left = max(len(sentence.text.split()) - len(typed[sentence.start :].split()), 1)
    return sentence.probability * words_left * KEYS_A_WORD


def _repeats(phrase: Phrase, sentence: Recalled) -> bool:
    """Whether a sentence ends with a phrase's words, so that it gives all that the phrase would."""
    return f" {plain_words(sentence.text)}".endswith(f" {plain_words(phrase.text)}")
