"""Both networks keep the promises of one interface."""

from math import exp

import numpy as np
import pytest

from models.network import Prior
from tests.llama import write_checkpoint


@pytest.fixture(scope="module", params=["lstm", "large"])
def network(request, english, tmp_path_factory):
    if request.param == "lstm":
        return english.lstm
    pytest.importorskip("tokenizers")
    from models.large_model.network import LargeNetwork
    from models.large_model.prepare import prepare

    folder = tmp_path_factory.mktemp("large")
    write_checkpoint(folder / "source")
    prepare(folder / "source", "tiny", folder / "prepared", english.vocabulary)
    return LargeNetwork(folder / "prepared", english.vocabulary)


@pytest.fixture
def prior(english):
    return Prior(english.lexicon.rates)


def test_the_next_words_probabilities_sum_to_about_one(network, prior):
    word = network.read("We saw the ").next_word(prior)
    probabilities = word.at(slice(None)) if word.at else word.probabilities
    assert probabilities.min() >= 0
    assert probabilities.sum() == pytest.approx(1, abs=0.1)


def test_reading_in_parts_is_reading_the_whole(network, prior):
    in_parts, whole = network.read("We saw ").after("the "), network.read("We saw the ")
    assert in_parts.next_word(prior).probabilities == pytest.approx(
        whole.next_word(prior).probabilities, rel=0.01
    )


def test_forks_disturb_neither_their_state_nor_each_other(network, prior):
    state = network.read("We saw ")
    forks = {"We saw " + more: state.after(more) for more in ("the cat ", "a red ", "")}
    found = [fork.next_word(prior).probabilities for fork in forks.values()]
    assert not np.allclose(found[0], found[1], rtol=0.01, atol=0)
    for text, probabilities in zip(forks, found, strict=True):
        fresh = network.read(text).next_word(prior).probabilities
        assert probabilities == pytest.approx(fresh, rel=0.01)


def test_the_score_of_a_text_is_the_sum_of_its_parts(network):
    state = network.read("We saw ")
    parts = state.log_probability("the"), state.after("the ").log_probability("cat")
    assert max(parts) < 0
    assert state.log_probability("the cat") == pytest.approx(sum(parts), rel=0.01)


def test_a_continuation_has_the_probability_of_its_text(english):
    state = english.lstm.read("Thank you very ")
    found = list(state.continuation(0.05))
    assert found[0].word == "much"
    text = " ".join(each.word for each in found)
    assert found[-1].probability == pytest.approx(exp(state.log_probability(text)), rel=1e-3)
    assert found[-1].probability >= 0.05
