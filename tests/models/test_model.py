import json
import math

import pytest

from core.session import Session
from core.workspace import Workspace
from models.folder import replace_facts
from models.model import STARTING_WEIGHTS, Model
from tests.support import build, offered

TEXTS = ["The cat sat on the mat."] * 3


def test_a_model_with_no_weights_has_the_starting_ones(tmp_path):
    starting = json.loads((STARTING_WEIGHTS / "corpus.json").read_bytes())
    assert build(tmp_path / "model", TEXTS).weights == starting


def test_weights_belong_to_one_model_and_not_to_its_language(tmp_path):
    def document_share(model):
        mixture = offered(Session(Workspace(model)), "zebra ").prediction.ranker.mixture
        return mixture.source_weights()["document"]

    other = build(tmp_path / "other", TEXTS)
    build(tmp_path / "fitted", TEXTS)
    replace_facts(tmp_path / "fitted", "weights", {"document": {"order 1": [math.log(3), 0, 0, 0]}})
    assert document_share(Model(tmp_path / "fitted")) == pytest.approx(3 / (1 + 3))
    assert document_share(other) < 0.1
