"""Which documents are served, and as what kind of text."""

from pathlib import Path

from core.checking.markup import Markup, holds_data, markup_of
from core.editing.hard_wrapping import is_commit_message

# In lower case. Emacs's Eglot sends its mode's name, less `-mode`.
_IDS = {
    # These say only that a file is no program, so the file's ending may say more.
    Markup.PLAIN: "plaintext text txt indented-text paragraph-indent-text",
    Markup.COMMIT: "gitcommit git-commit git-commit-elisp-text log-edit vc-git-log-edit",
    Markup.MARKDOWN: "markdown md markdown-ts gfm poly-markdown pandoc",
    Markup.MAIL: "mail eml message mu4e-compose notmuch-message",
    Markup.RESTRUCTURED_TEXT: "restructuredtext rst",
    Markup.LATEX: "latex tex plaintex plain-tex doctex",
}
_BY_ID = {name: markup for markup, names in _IDS.items() for name in names.split()}
# From a client that knows no language for a file, or knows it as prose of a kind not listed.
_UNDECIDED_IDS = ("", "fundamental", "org", "outline", "asciidoc", "help", "vimwiki")


def served_markup(language: str, path: Path | None) -> Markup | None:
    """Find a document's kind of prose from its language id and its file. None if it is no prose."""
    path = path or Path()
    if is_commit_message(path):
        return Markup.COMMIT
    if holds_data(path):
        return None
    language = language.lower().partition(".")[0]  # Vim joins types, as in `markdown.pandoc`
    by_id = _BY_ID.get(language)
    if by_id is Markup.PLAIN or language in _UNDECIDED_IDS:
        return markup_of(path) or by_id
    return by_id
