"""Scoring many runs of tokens at once."""

import numpy as np
import pytest

from models.ngrams.runs import log_probabilities


@pytest.mark.parametrize("history", ["<s> <s>", "thank you", "the zorblat", "purple of"])
def test_the_probabilities_after_any_two_tokens_sum_to_one(english, history):
    before = english.vocabulary.ids(history.split())
    runs = [(*before, word) for word in range(len(english.vocabulary))]
    # One use is added to each word's own count, which are few beside the rest.
    assert np.exp(log_probabilities(english.ngrams, runs)).sum() == pytest.approx(1, abs=0.04)


def test_the_counts_are_those_that_are_looked_up_one_at_a_time(english):
    tables = english.ngrams
    ids = english.vocabulary.ids(
        ["thank", "you", "very", "much", "zorblat", "the", "of", "the", "zygote"]
    )
    pairs, triples = tables.look_up_along(np.array(ids))
    assert pairs.counts[1:].tolist() == list(map(tables.pair_count, ids, ids[1:]))
    followers = tables.followers(ids[:2])
    assert triples.counts[2] == followers.counts[followers.words == ids[2]].item()
    assert (triples.totals[2], triples.kept_totals[2]) == (followers.total, followers.counts.sum())


def test_a_runs_score_is_the_sum_of_its_parts_whatever_stands_beside_it(english):
    ids = english.vocabulary.ids(["i", "would", "like", "a", "cup"])
    whole, *parts = log_probabilities(english.ngrams, [ids, ids[:3], ids[1:4], ids[2:]])
    assert whole == pytest.approx(sum(parts))
