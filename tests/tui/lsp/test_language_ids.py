"""Which documents are served, and as what."""

from pathlib import Path

import pytest

from tui.lsp.language_ids import served_markup


@pytest.mark.parametrize(
    ("kind", "language_ids"),
    [
        ("mail", "message mu4e-compose notmuch-message"),
        ("markdown", "gfm markdown-ts markdown.pandoc"),
        ("latex", "LaTeX plain-tex plain-TeX docTeX"),
        ("gitcommit", "git-commit git-commit-elisp-text log-edit vc-git-log-edit"),
        ("plaintext", "text paragraph-indent-text"),
        ("restructuredtext", "rst"),
    ],
)
def test_each_editors_name_for_a_kind_is_known(kind, language_ids):
    assert {served_markup(each, Path("draft")) for each in language_ids.split()} == {
        served_markup(kind, None)
    }


@pytest.mark.parametrize(
    ("language", "name"),
    [
        ("cmake", "CMakeLists.txt"),
        ("plaintext", "src/CMakeLists.txt"),
        ("text", "requirements.txt"),
        ("", "requirements-dev.txt"),
        ("text", "test_requirements.txt"),
        ("text", "requirements/base.txt"),
        ("plaintext", "robots.txt"),
        ("pip-requirements", "pins.txt"),
        ("python", "snippet.txt"),
        ("shellscript", "install.md"),
        ("", "a.py"),
        ("", "a.message"),
    ],
)
def test_what_a_program_reads_is_not_served(language, name):
    assert served_markup(language, Path(name)) is None


@pytest.mark.parametrize(
    ("language", "name", "kind"),
    [
        ("", "notes.TXT", "plaintext"),
        ("fundamental", "a.md", "markdown"),
        ("plaintext", "a.tex", "latex"),
        ("markdown", "a.txt", "markdown"),
        ("text", ".git/COMMIT_EDITMSG", "gitcommit"),
        ("text", "care-requirements.txt", "plaintext"),
        ("markdown", "requirements.md", "markdown"),
    ],
)
def test_a_files_name_decides_where_the_client_does_not(language, name, kind):
    assert served_markup(language, Path(name)) is served_markup(kind, None)


def test_a_mail_in_emacs_is_served_outside_its_headers(client):
    client.initialize()
    lines = ["To: a", "Subject: Hello", "Gcc: sent m", "--text follows this line--"]
    client.open("file:///draft", "\n".join([*lines, "Thank you very m"]), "message")
    assert client.complete("file:///draft", 4, 16)[0]["label"] == "much"
    assert client.complete("file:///draft", 2, 11) == client.complete("file:///draft", 3, 9) == []
