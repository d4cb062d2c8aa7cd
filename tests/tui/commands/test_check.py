"""`foreword check`."""

import json

from tests.support import Terminal, posix_only, run

TEXT = "We went to the hospitle.\nI do not no what they want, or if they lost there jobs."


def test_it_prints_places_and_replacements(tmp_path):
    (tmp_path / "a.md").write_bytes(TEXT.replace("\n", "\r\n").encode("utf-16"))
    status, printed, _ = run("check", "a.md", cwd=tmp_path)
    assert status == 1
    assert [line.split(",")[0] for line in printed.splitlines()] == [
        "a.md:1:16: hospitle -> hospital",
        "a.md:2:10: no -> know",
        "a.md:2:45: there -> their",
    ]
    first = json.loads(run("check", "a.md", "--json", cwd=tmp_path)[1])[0]
    assert (first["line"], first["column"], first["replacements"][0]) == (1, 16, "hospital")


def test_it_reads_standard_input_as_it_is_told_to():
    assert run("check", "-", stdin=b"All is well.") == (0, "", "")
    printed = run("check", "--markup", "latex", stdin=rb"$a wierd b$ \emph{hospitle}")[1]
    assert [line.split(",")[0] for line in printed.splitlines()] == ["-:1:19: hospitle -> hospital"]


def test_a_folders_prose_is_checked_past_a_file_that_cannot_be_read(tmp_path):
    for name in ("b.rst", "c/d.txt", "e.py", ".git/f.md", "node_modules/g.md", "requirements.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("We went to the hospitle.")
    (tmp_path / "a.md").write_bytes(b"\0\1\2\3" * 50)
    status, printed, error = run("check", "--json", ".", cwd=tmp_path)
    files = [each["file"].replace("\\", "/") for each in json.loads(printed)]
    assert (status, files) == (1, ["b.rst", "c/d.txt"])
    assert "a.md" in error


def test_what_could_not_be_checked_never_passes(tmp_path):
    (tmp_path / "a.md").write_text("All is well.")
    (tmp_path / "empty").mkdir()
    for name in ("missing.md", "empty"):
        status, _, error = run("check", "a.md", name, cwd=tmp_path)
        assert (status, name in error) == (1, True)


@posix_only
def test_long_work_shows_its_progress_on_a_terminal(tmp_path):
    (tmp_path / "a.txt").write_text("We went to the hospital today.\n" * 2200 + "It was wierd.")
    terminal = Terminal("check", "a.txt", cwd=tmp_path)
    assert terminal.exit_status() == 1
    assert b"Checking" in terminal.output
    assert terminal.text.strip().startswith("a.txt:2201:8: wierd -> weird")
