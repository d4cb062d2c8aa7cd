import json
import subprocess
import sys
from math import prod
from pathlib import Path

import pytest

from core.user.state import remember
from tests.support import posix_only, run


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tiny")
    (folder / "a.txt").write_text("The cat in the hat. Oh shit.\n" * 2)
    assert run("train", folder / "a.txt", "-o", folder / "model")[0] == 0
    return "--model", folder / "model", "--method", "backoff"


def test_predict(tiny):
    assert run("predict", "The CAT, in the ?", *tiny) == (0, "hat\n", "")
    assert json.loads(run("predict", "The CAT, in the ?", "--json", "-n", 1, *tiny)[1]) == {
        "context": "the cat in the",
        "suggestions": [
            {"word": "hat", "score": 1, "mle": {"5": 1, "4": 1, "3": 1, "2": 0.5}}
            | {"order": 5, "discount": 1}
        ],
    }
    table = run("predict", "The CAT, in the ?", "--scores", "-n", 2, *tiny)[1].splitlines()
    assert table[3].split()[:8] == ["cat", "·", "·", "·", "50", "n2", "×0.064", "3.2"]
    assert table[4].startswith("n5…n2: how often")


def test_predict_masks_unless_told_not_to(tiny):
    assert run("predict", "oh", *tiny)[1] == "s***\n"
    assert run("predict", "oh", "--no-safe", *tiny)[1] == "shit\n"


def test_serve_goes_on_after_bad_lines(tiny):
    bad = [b"{", b"[]", b"\xff", b'{"op": "suggest"}', b'{"op": "suggest", "text": "", "n": -1}']
    good = [b'{"op": "reset"}', b'{"op": "suggest", "text": "In the H", "n": 99}']
    answers = map(json.loads, run("serve", *tiny, stdin=b"\n".join(bad + good))[1].splitlines())
    *errors, reset, suggested = answers
    assert [list(error) for error in errors] == [["error"]] * len(bad)
    assert (reset, suggested["words"]) == ({}, ["Hat"])


def test_eval_counts_keys(tiny, tmp_path):
    (tmp_path / "a.txt").write_text("Oh dog")  # "Oh" ties with "The"; "dog" is unknown
    report = json.loads(run("eval", tmp_path / "a.txt", "--json", "--window", 2, *tiny)[1])
    assert report["mean_savings"] == round(100 * (1 - (1 + 4) / 7), 2)
    assert report["mean_next_word"] == 50
    assert report["mean_limit"] == round(100 * (1 - 2 / 7), 2)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (
            "train missing.txt -o m",
            "missing.txt: " + ("" if sys.platform == "win32" else "No such file"),
        ),
        ("train empty.txt -o m", "empty"),
        ("train binary.txt -o m", "binary"),
        ("train bad.jsonl -o m", "line 1"),
        ("train empty.txt -o m --prune 3,2", "--prune"),
        ("eval .", "directory"),
        ("eval empty.txt", "no words"),
        ("predict a --model nowhere", "no such folder"),
        ("predict a --method magic", "magic"),
        ("--nonsense", "--nonsense"),
        (".", "folder"),
        ("binary.txt", "binary"),
        ("empty.txt", "terminal"),
    ],
)
def test_bad_input_gets_one_line(tmp_path, arguments, cause):
    (tmp_path / "empty.txt").touch()
    (tmp_path / "binary.txt").write_bytes(b"\x7fELF\0\0\1")
    (tmp_path / "bad.jsonl").write_text("{")
    status, output, error = run(*arguments.split(), cwd=tmp_path)
    assert status != 0
    assert (output, error.count("\n")) == ("", 1)
    assert cause in error


def test_serve_keeps_to_safe_mode(home):
    request = b'{"op": "suggest", "text": "oh holy shi"}'
    assert "shit" not in run("serve", stdin=request)[1]
    remember(safe_mode=False)
    assert "shit" in run("serve", stdin=request)[1]


def test_eval_fresh_makes_way_for_other_words(tmp_path):
    words = "conserve contour provisional interval compel distort recital preside transient"
    (tmp_path / "a.txt").write_text(f"We must consider the contents: {words}.")
    plain, fresh = (
        json.loads(run("eval", tmp_path / "a.txt", "--json", *more)[1])["mean_savings"]
        for more in ([], ["--fresh"])
    )
    assert fresh > plain


@posix_only
def test_a_home_of_no_user_gets_one_line(monkeypatch):
    monkeypatch.setenv("FOREWORD_HOME", "~nosuch/x")
    error = run("config")[2]
    assert (error.count("\n"), "~nosuch" in error) == (1, True)


@posix_only
def test_it_starts_beside_modules_with_our_names(tmp_path, monkeypatch):
    for name in ("models.py", "tui.py", "main.py", "core/__init__.py"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("raise SystemExit('shadowed')")
    monkeypatch.setenv("PYTHONPATH", ".")
    command = [Path(sys.executable).with_name("foreword"), "predict", "thank you very"]
    assert subprocess.check_output(command, cwd=tmp_path) == b"much\n"


def test_predict_gives_every_factor_of_a_half_typed_word():
    (row,) = json.loads(run("predict", "thank you very m", "--partial", "--json", "-n", 1)[1])[
        "suggestions"
    ]
    total = row["base"] * prod(row["factors"].values()) + sum(row["shares"].values())
    assert (row["word"], row["score"]) == ("much", pytest.approx(total * row["typed"], rel=1e-4))


@pytest.mark.parametrize(
    ("word", "verdict"),
    [
        ("much", "is number 1"),
        ("marmalade", "words score more"),
        ("zebra", "does not start with"),
        ("mzzqx", "is not known"),
        ("motherfucker", "safe mode"),
    ],
)
def test_predict_says_why(word, verdict):
    assert verdict in run("predict", "thank you very m", "--partial", "--why", word)[1]


def test_eval_counts_every_key_and_each_repair(tiny, tmp_path):
    (tmp_path / "a.md").write_text("The cat in the hat.Oh `x`")
    (row,) = json.loads(run("eval", tmp_path / "a.md", "--keys", "--json", *tiny)[1])["files"]
    assert row["repairs"] == [["The cat in the hat. Oh", "The cat in the hat.Oh"]]
    # Five takes, a stop and a take; four Backspaces, then Shift, O and h; and four keys more.
    assert row["savings"] == round(100 * (1 - (7 + 4 + 3 + 4) / (25 + 2)), 2)


def test_serve_takes_an_id_and_the_text_after_and_gives_spans():
    requests = [
        {"op": "suggest", "id": 7, "text": "I went to s", "after": " Francisco"},
        {"id": "b"},
    ]
    good, bad = map(
        json.loads,
        run("serve", stdin="\n".join(map(json.dumps, requests)).encode())[1].splitlines(),
    )
    best = good["suggestions"][0]
    assert (good["id"], best["text"], best["start"], best["end"]) == (7, "San", 10, 11)
    assert best["score"] > good["suggestions"][1]["score"] > 0
    assert (bad["id"], "error" in bad) == ("b", True)
