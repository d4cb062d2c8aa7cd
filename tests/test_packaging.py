"""Foreword installs and works on a Python for which some libraries have no build."""

import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from core.large_model import installation
from models.errors import ForewordError

ROOT = Path(__file__).parent.parent
NOT_BUILT_FOR_3_15 = {"onnxruntime", "pystemmer"}


def required(python):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    lines = project["dependencies"] + project["optional-dependencies"]["neural"]
    system = {"python_version": python, "sys_platform": "linux", "platform_machine": "x86_64"}
    return {
        each.name
        for each in map(Requirement, lines)
        if each.marker is None or each.marker.evaluate(system)
    }


def test_a_library_is_asked_for_only_where_it_has_a_build():
    major, minor = installation.NEWEST_PYTHON
    assert "onnxruntime" in required(f"{major}.{minor}") - required(f"{major}.{minor + 1}")
    assert not required("3.15") & NOT_BUILT_FOR_3_15


@pytest.mark.parametrize(
    ("version", "cause"),
    [((3, 15, 1), r"no build for 3\.15.*--python 3\.14"), ((3, 14, 2), "no build for this system")],
)
def test_neural_mode_says_why_it_cannot_run(monkeypatch, version, cause):
    monkeypatch.setattr(installation, "find_spec", lambda _: None)
    with monkeypatch.context() as patch, pytest.raises(ForewordError, match=cause):
        patch.setattr(sys, "version_info", version)
        installation.require_libraries()


@pytest.mark.parametrize("setup", ["pass", "sys.modules['Stemmer'] = None"])
def test_stems_are_the_same_without_the_stemmers_in_c(setup):
    program = f"""import sys; {setup}
from models.language import Language
words = dict(en="generously", es="hablando", de="katzen", sk="priateľstvo")
print(*[Language(code).stem(word) for code, word in words.items()])"""
    output = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True)
    assert output.split() == ["generous", "habl", "katz", "priat"]
