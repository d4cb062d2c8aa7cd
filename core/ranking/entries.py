"""Places in the list for the user's own entries: added words, compounds and abbreviations."""

from collections.abc import Callable

from core.policy import Policy
from core.ranking.casing import as_typed
from core.ranking.filters import Filters
from core.reading.context import Context
from core.suggestion import Suggestion
from models.text.tokens import fold


def with_added_word(
    ranked: list[Suggestion], count: int, context: Context, filters: Filters
) -> list[Suggestion]:
    """A word that the user added is sure of a place once it is plainly begun."""
    if not filters.rules.entries.added:
        return ranked
    typed = context.joined_prefix
    for word, form in filters.rules.entries.added.items() if typed[1:] or typed.isupper() else ():
        is_begun = word.startswith(fold(typed)) and word != fold(typed)
        if is_begun and not (filters.blocks(word) or filters.censors(word)):
            others, is_joined = (
                [each for each in ranked if each.word != word],
                typed != context.prefix,
            )
            if others != ranked and not is_joined:
                break
            added = Suggestion(word, form, len(typed), ranked[-1].score if ranked else 1.0)
            return placed(others, count, added, is_first=is_joined)
    return ranked


def with_compound(
    ranked: list[Suggestion],
    count: int,
    context: Context,
    filters: Filters,
    form: Callable[[str], str],
) -> list[Suggestion]:
    """Past its hyphen a compound is no longer what the letters complete, but it comes first."""
    typed = context.joined_prefix
    if typed == context.prefix or not context.predictable:
        return ranked
    scores, start = filters.mixture.novel(fold(typed)), fold(typed)
    for word in sorted(scores, key=lambda word: -scores[word]):
        if word != start and filters.allows(word, start) and not filters.censors(word):
            rest = word[len(start) - len(context.folded_prefix) :]
            others = [each for each in ranked if each.word not in (word, rest)]
            text = as_typed(form(word), typed, False)
            return placed(
                others, count, Suggestion(word, text, len(typed), scores[word]), is_first=True
            )
    return ranked


def with_expansion(
    ranked: list[Suggestion], count: int, context: Context, policy: Policy
) -> list[Suggestion]:
    """An abbreviation is last from its second letter, and first once it is whole."""
    prefix = context.folded_prefix
    begun = [
        (fold(name), text) for name, text in policy.abbreviations if fold(name).startswith(prefix)
    ]
    if not (begun and prefix and context.predictable):
        return ranked
    name, text = min(begun)
    if name != prefix and (len(prefix) < 2 or (count == 1 and ranked)):
        return ranked
    expansion = Suggestion(name, text, len(context.prefix), 1.0, is_expansion=True)
    return placed(ranked, count, expansion, is_first=name == prefix)


def placed(
    ranked: list[Suggestion], count: int, entry: Suggestion, *, is_first: bool
) -> list[Suggestion]:
    while sum(not each.censored for each in ranked) >= count:
        ranked = ranked[:-1]
    return [entry, *ranked] if is_first else [*ranked, entry]
