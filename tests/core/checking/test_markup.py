"""In each kind of text the prose is checked, and none of the code.

`hospitle` stands where there is prose, and `wierd` where there is none.
"""

from pathlib import Path

import pytest

from core.checking.markup import Markup, markup_of
from core.proofreader import Proofreader

MARKDOWN = [
    "- First.\n\n    The hospitle",
    "1. First.\n   - Second.\n\n     The hospitle",
    "> ```\n> a wierd\n> ```\n\nThe hospitle",
    "<div class='a wierd'>\nThe hospitle\n</div>",
    "A <b>hospitle</b> and <code>a wierd</code> <!-- a wierd -->",
    "See [my hospitle](wierd.md) or [the hospitle][wierd], and ![a hospitle](a.png)[^wierd]",
    "See ``a wierd`` or `this\nwierd` in the _hospitle_ or the **hospitle**",
    "[a]: wierd\n\nThe hospitle&nbsp;here",
    "!!! note\n\n    The hospitle\n\n        a wierd",
    "---\nwierd: a wierd\ntitle: The hospitle\ntags:\n  - wierd\n---\nThe hospitle",
    "---\ndescription: >\n  The hospitle\nlayout: wierd\n---\n",
    "+++\r\nwierd = 'a wierd'\r\n+++\r\nThe hospitle",
    "---\n\nThe hospitle\n\n---\n",
    "It was $5 at the hospitle and $6 here, if $a wierd b$ or {{ wierd }}",
    "| A | The hospitle |\n|---|---|\n| `wierd` | b |",
]
RESTRUCTURED_TEXT = [
    "The hospitle::\n\n    a wierd\n\n    a wierd\n\nThe hospitle",
    ".. note:: The hospitle\n\n   The hospitle::\n\n      a wierd\n\n   The hospitle",
    "- One::\n\n      a wierd\n\n  The hospitle",
    ".. code-block:: wierd\n   :caption: wierd\n\n   a wierd\n\nThe hospitle",
    ".. _wierd:\n\n.. a wierd comment\n   a wierd\n\nThe hospitle",
    ".. function:: wierd(a)\n\n   :param wierd: The hospitle",
    "Use ``a\nwierd`` or :py:func:`wierd` or |wierd| in `the hospitle <a wierd>`_",
    "See :ref:`the hospitle <wierd>` and `the hospitle`_ and :doc:`wierd`",
    ">>> a wierd\nwierd\n\nThe *hospitle*",
    "The hospitle::\r\n\r\n    a wierd\r\n\r\nThe hospitle",
]
LATEX = [
    r"\section{The hospitle}\label{wierd} An \emph{hospitle}\index{a!\emph{a} wierd}",
    r"The~hospitle \cite[a wierd]{wierd} \cref{wierd} \texttt{a wierd} \verb|a wierd| \wierd",
    "If $a\nwierd$ or \\(wierd\\) or \\[ a wierd \\] or $$wierd$$ is \\$5 or a hospitle \\$6",
    "\\begin{align*}\na wierd\n\\end{align*}\n\\begin{itemize}\\item The hospitle\n\\end{itemize}",
    r"\newcommand{\a}[1]{a {b} wierd} \href{wierd}{The hospitle} and wierd\"ee",
]
COMMIT = [
    "wierd(wierd): the hospitle\n\nA hospitle and `wierd`\n\nSigned-off-by: a wierd\n# a wierd",
    "The hospitle\n# ------------------------ >8 ------------------------\n+a wierd",
]
MAIL = [
    "From: a wierd\nSubject: A hospitle\nX-A: a\n wierd\n\n> a wierd\nThe hospitle\n-- \nwierd",
    "Subject: The hospitle\nX-A: wierd\n\nOn Monday, wierd wrote:\n> a\n\nA wierd=\nly hospitle",
]
PLAIN = ["One.\n\n\tThe hospitle\n\n    The hospitle\n\n```\na wierd\n```"]
TEXTS = {
    Markup.MARKDOWN: MARKDOWN,
    Markup.RESTRUCTURED_TEXT: RESTRUCTURED_TEXT,
    Markup.LATEX: LATEX,
    Markup.COMMIT: COMMIT,
    Markup.MAIL: MAIL,
    Markup.PLAIN: PLAIN,
}


def marked(session, text, markup=Markup.MARKDOWN):
    return [each.written for each in Proofreader(session).doubts(text, 0, len(text), markup)]


@pytest.mark.parametrize(("markup", "text"), [(kind, t) for kind in TEXTS for t in TEXTS[kind]])
def test_prose_is_checked_and_code_is_not(session, markup, text):
    assert marked(session, text, markup) == ["hospitle"] * text.count("hospitle")


def test_the_word_that_stands_for_code_would_be_marked_in_prose(session):
    assert marked(session, "a wierd") == ["wierd"]


@pytest.mark.parametrize(
    ("hyphen", "markup"), [("\xad", Markup.PLAIN), ("\u200b", Markup.MAIL), ("\\-", Markup.LATEX)]
)
def test_a_soft_hyphen_hides_no_misspelling_and_makes_none(session, hyphen, markup):
    text = f"It is defin{hyphen}ately a hos{hyphen}pi{hyphen}tal."
    assert marked(session, text, markup) == [f"defin{hyphen}ately"]


@pytest.mark.parametrize(
    ("name", "markup"),
    [
        ("a.MD", Markup.MARKDOWN),
        ("a.tex", Markup.LATEX),
        ("COMMIT_EDITMSG", Markup.COMMIT),
        ("neomutt-host-1-23", Markup.MAIL),
        ("requirements.txt", None),
        ("a.py", None),
    ],
)
def test_a_files_name_says_how_it_is_written(name, markup):
    assert markup_of(Path(name)) is markup
