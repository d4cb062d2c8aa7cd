"""What the check reads as prose, and the odds at which it marks a word."""

import json
from unittest.mock import Mock

import pytest

from benchmarks.spelling import fit
from core.checking.checker import LEAST_ODDS
from core.proofreader import Proofreader
from models.language import Language

SLIP = "We went to the hospitle today."


def doubts(session, text):
    return [word.written for word in Proofreader(session).doubts(text, 0, len(text))]


@pytest.mark.parametrize(
    "text",
    [
        f"- First.\n\n    {SLIP}",
        f"1. First.\n   - Second.\n\n     {SLIP}",
        f"> ```\n> code\n\n{SLIP}",
        f"<div>\n{SLIP}\n</div>",
    ],
)
def test_prose_is_checked_at_any_depth(session, text):
    assert doubts(session, text) == ["hospitle"]


@pytest.mark.parametrize(
    "text", [f"> ```\n> {SLIP}\n> ```", f"See ``{SLIP}``", f"See `this\n{SLIP}`", "[a]: hospitle"]
)
def test_code_is_not(session, text):
    assert doubts(session, text) == []


def test_the_least_odds_are_read_with_the_weights(session, english, monkeypatch):
    monkeypatch.setitem(english.language.slips[LEAST_ODDS], "unusual", 100)
    assert doubts(session, SLIP) == []


def test_fitting_again_keeps_the_least_odds(monkeypatch, tmp_path):
    shipped = Language().slips
    language = Mock(slips=dict(shipped), folder=tmp_path)
    stand_ins = {
        "Model": Mock(language=language),
        "Workspace": None,
        "Session": None,
        "split": ([], dict.fromkeys(fit.PROSE, ())),
        "correct_typing": [],
        "fit_likelihoods": {"a": 1},
        "fit_misspelt": {},
        "fit_in_place": {},
    }
    for name, result in stand_ins.items():
        monkeypatch.setattr(fit, name, Mock(return_value=result))
    fit.main.callback(files=(), corpus=tmp_path, folder=tmp_path)
    written = json.loads((tmp_path / "slips.json").read_text(encoding="utf-8"))
    assert (written["typed"], written[LEAST_ODDS]) == ({"a": 1}, shipped[LEAST_ODDS])
