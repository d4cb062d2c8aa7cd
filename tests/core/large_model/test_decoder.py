import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from models.folder import ModelFolder
from models.large_model.decoder import CHUNK, Decoder
from tests.llama import CONFIG, TOKENS, forward

TOLERANCE = 0.03  # eight-bit weights and arithmetic leave this share of the logits' spread
tokens = st.lists(st.integers(0, len(TOKENS) - 1), min_size=1, max_size=6).map(tuple)


def error(found, expected):
    return (found - expected).std() / expected.std()


@pytest.fixture(scope="module")
def decoder(tiny):
    return Decoder(ModelFolder(tiny[2]))


@pytest.mark.parametrize("length", [1, 5, 2 * CHUNK + 3])
def test_logits_agree_with_an_independent_forward_pass(tiny, decoder, length):
    text = tuple(np.random.default_rng(length).integers(len(TOKENS), size=length).tolist())
    expected = forward(tiny[1], CONFIG, text)[-1]
    assert error(decoder.logits(text), expected) < TOLERANCE
    # The bound is tight enough to notice a wrong rotation.
    wrong = forward(tiny[1], CONFIG | {"rope_theta": 100}, text)[-1]
    assert length == 1 or error(decoder.logits(text), wrong) > TOLERANCE


@settings(max_examples=15)
@given(st.lists(st.tuples(st.integers(0, 12), tokens, st.lists(tokens, max_size=4)), max_size=6))
def test_the_cache_agrees_with_a_fresh_pass_after_edits_and_branches(tiny, decoder, edits):
    text = ()
    for kept, added, paths in edits:
        text = text[:kept] + added
        found = [decoder.logits(text), *decoder.branch_logits(text, paths)]
        longer = [(*path, 7) for path in paths]
        found += decoder.branch_logits(text, longer)
        for path, logits in zip([(), *paths, *longer], found, strict=True):
            fresh = Decoder(ModelFolder(tiny[2])).logits(text + path)
            assert error(logits, fresh) < TOLERANCE


def test_only_new_tokens_are_run(tiny, monkeypatch):
    decoder, lengths = Decoder(ModelFolder(tiny[2])), []
    run = decoder._run
    monkeypatch.setattr(
        decoder, "_run", lambda new, *rest: lengths.append(len(new)) or run(new, *rest)
    )
    for text in [(1, 2, 3, 4), (1, 2, 3, 4, 5), (1, 2, 9), (1, 2, 9)]:
        decoder.logits(text)
    assert lengths == [4, 1, 1]


def test_a_kept_start_is_not_run_again_after_other_text(tiny, monkeypatch):
    decoder, lengths = Decoder(ModelFolder(tiny[2])), []
    decoder.keep((1, 2, 3, 4))
    decoder.logits((1, 9, 8, 7, 6, 5))
    run = decoder._run
    monkeypatch.setattr(
        decoder, "_run", lambda new, *rest: lengths.append(len(new)) or run(new, *rest)
    )
    text = (1, 2, 3, 4, 5)
    assert error(decoder.logits(text), forward(tiny[1], CONFIG, text)[-1]) < TOLERANCE
    assert lengths == [1]
