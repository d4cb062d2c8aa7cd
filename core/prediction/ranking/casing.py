"""Writing a word the way this writer would, here."""

from collections.abc import Callable


def as_typed(
    form: str, prefix: str, starts_sentence: bool, upper: Callable[[str], str] = str.upper
) -> str:
    """Give a word's usual form the capitals and apostrophe of what was typed of it."""
    if not starts_sentence and (not prefix or prefix.islower()) and "’" not in prefix:
        return form
    if "’" in prefix:
        form = form.replace("'", "’")
    if sum(map(str.isalpha, prefix)) > 1 and prefix.isupper():
        return form if form.startswith(prefix) else upper(form)
    if form[1:] != form[1:].lower():
        return form  # iPod, PostgreSQL, NASA
    if starts_sentence or prefix[:1].isupper():
        form = upper(form[:1]) + form[1:]
    if form.lower().startswith(prefix.lower()):
        kept = (typed if typed.isupper() else own for typed, own in zip(prefix, form, strict=False))
        return "".join(kept) + form[len(prefix) :]
    return form
