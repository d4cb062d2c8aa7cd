"""Writing a word the way this writer would, here."""

from models.language import Language


def as_typed(form: str, prefix: str, starts_sentence: bool, language: Language) -> str:
    """Give a word's usual form the capitals and apostrophe of what was typed of it."""
    if not starts_sentence and (not prefix or prefix.islower()) and "’" not in prefix:
        return form
    if "’" in prefix:
        form = form.replace("'", "’")
    is_shouted = sum(map(str.isalpha, prefix)) > 1 and prefix.isupper()
    if is_shouted and prefix != language.capitalized(prefix.lower()):  # Dutch "IJ" is no shout
        return form if form.startswith(prefix) else language.upper(form)
    if form[1:] != form[1:].lower():
        return form  # iPod, PostgreSQL, NASA
    if starts_sentence or prefix[:1].isupper():
        form = language.capitalized(form)
    if form.lower().startswith(prefix.lower()):
        kept = (typed if typed.isupper() else own for typed, own in zip(prefix, form, strict=False))
        return "".join(kept) + form[len(prefix) :]
    return form
