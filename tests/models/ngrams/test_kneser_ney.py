import numpy as np
import pytest

from models.ngrams.discounts import modified_discounts
from models.ngrams.kneser_ney import KneserNey
from tests.support import build


def test_discounts():
    y = 10 / (10 + 2 * 4)
    expected = [0, 1 - 2 * y * 4 / 10, 2 - 3 * y * 2 / 4, 3 - 4 * y * 1 / 2]
    assert modified_discounts([10, 4, 2, 1]) == pytest.approx(expected)
    assert modified_discounts([10, 0, 2, 1]).tolist() == [0, 0.5, 1, 1.5]


def test_a_probability_worked_by_hand(tmp_path):
    model = build(tmp_path / "m", ["a x y", "b x y", "b x y", "a x z", "z"])
    ids = model.vocabulary.ids
    # Nine distinct bigrams; "y" ends one. The corpus is too small to estimate discounts from.
    unigram = 1 / 9
    # "x y" follows two words and "x z" one. Discounts of 1 and 0.5 free half of the three.
    bigram = (2 - 1) / 3 + 0.5 * unigram
    trigram = (2 - 1) / 2 + 0.5 * bigram  # "b x" is followed twice, both times by "y"
    assert KneserNey(model.ngrams).scores(ids(["b", "x"]))[ids(["y"])] == pytest.approx(trigram)


@pytest.mark.parametrize("text", ["", "<s>", "of the", "thank you very much", "zebra of <unk> in"])
def test_it_sums_to_one_though_pruned(english, text):
    scores = KneserNey(english.ngrams).scores(english.vocabulary.ids(text.split()))
    assert scores.sum(dtype=np.float64) == pytest.approx(1, abs=1e-5)
    assert scores.min() >= 0
