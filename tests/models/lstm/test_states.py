"""What the LSTM has read never changes, however it was reached or is used."""

import numpy as np
import pytest

from models.lstm.readings import Reading, log_probabilities
from models.network import Prior


@pytest.fixture
def network(english):
    return english.lstm


@pytest.fixture
def prior(english):
    return Prior(english.lexicon.rates)


def test_the_next_words_probabilities_sum_to_about_one(network, prior):
    word = network.read("We saw the ").next_word(prior)
    probabilities = word.at(slice(None))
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


def test_texts_that_are_scored_together_score_as_they_do_a_word_at_a_time(network):
    def by_words(lead, text):
        total = 0
        for word in text.split():
            query, row = network.read(lead).query, network.row_of(word.strip(","))
            total += network.layers.logits(query, np.array([row])).item()
            total -= network.shortlist.log_normalisers(query[:, None]).item()
            lead += f"{word} "
        return total

    readings = [
        Reading("We saw ", "the cat"),
        Reading("We saw ", "the dog run"),
        Reading("", "we saw"),
        Reading("We saw the ", "cat, and we"),
    ]
    expected = [pytest.approx(by_words(*each), abs=0.001) for each in readings]
    assert log_probabilities(network, readings).tolist() == expected
