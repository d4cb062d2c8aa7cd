"""The LSTM's NumPy pass, held to a plain one that shares no code with it."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.prediction.methods import Method
from core.prediction.sources.lstm import LEAST_WINDOW, STRIDE
from core.session import Session
from core.workspace import Workspace
from models.folder import ModelFolder, building
from models.lstm.layers import Layers
from models.lstm.network import Lstm
from models.lstm.steps import NUMERAL, RARE, START, TRAIT_ROWS, Stepper
from models.training.lstm.tables import write_tables
from tests.support import explained, keys, listed, next_word, offered, stored

WORDS = ["<s>", "<unk>", "<n>", "the", "cat", "notinthevocabulary", "a", "sat"]
WIDTH, CELLS = 4, 6


@pytest.fixture(scope="module")
def tiny(english, tmp_path_factory):
    """Weights that 8 bits hold exactly, and the network that is read from their tables."""
    random = np.random.default_rng(1)

    def matrix(rows, columns):
        whole = random.integers(-126, 127, (rows, columns))
        whole[:, 0] = 127
        return whole * random.uniform(0.002, 0.01, (rows, 1))

    gates = matrix(4 * CELLS, WIDTH + CELLS)
    weights = {
        "words": matrix(len(WORDS), WIDTH),
        "traits": matrix(TRAIT_ROWS, WIDTH) / 4,
        "lstm.weight_ih_l0": gates[:, :WIDTH],
        "lstm.weight_hh_l0": gates[:, WIDTH:],
        "projection.weight": matrix(WIDTH, CELLS),
        **{f"lstm.bias_{part}_l0": random.normal(size=4 * CELLS) for part in ("ih", "hh")},
        "gain": random.normal(size=WIDTH),
        "bias": random.normal(size=len(WORDS)),
    }
    ids = {word: english.vocabulary.id(word) for word in WORDS if word != WORDS[5]}
    folder = tmp_path_factory.mktemp("lstm") / "model"
    with building(folder) as (writer, _):
        write_tables(writer, weights, WORDS, ids)
    return weights, Lstm(
        Layers(ModelFolder(folder)), english.vocabulary, english.ngrams.unigrams.counts
    )


def plain_pass(weights, steps):
    def times(name, vector):
        return [sum(w * v for w, v in zip(row, vector, strict=True)) for row in weights[name]]

    def unit(vector):
        return [v / math.sqrt(sum(x * x for x in vector) / len(vector) + 1e-6) for v in vector]

    def logistic(x):
        return 1 / (1 + math.exp(-x))

    hidden, cells = [0.0] * CELLS, [0.0] * CELLS
    for word, *traits in steps:
        read = unit(weights["words"][word] + sum(weights["traits"][t] for t in traits))
        sums = weights["lstm.bias_ih_l0"] + weights["lstm.bias_hh_l0"]
        sums = sums + times("lstm.weight_ih_l0", read) + times("lstm.weight_hh_l0", hidden)
        for n in range(CELLS):
            admit, keep, new, emit = sums[n::CELLS]
            cells[n] = logistic(keep) * cells[n] + logistic(admit) * math.tanh(new)
            hidden[n] = logistic(emit) * math.tanh(cells[n])
    scores = weights["bias"] + times(
        "words", unit(times("projection.weight", hidden)) * weights["gain"]
    )
    odds = {word: math.exp(score) for word, score in zip(WORDS, scores, strict=True)}
    del odds[WORDS[5]]
    return {word: each / sum(odds.values()) for word, each in odds.items()}


def row_of(word):
    return WORDS.index(word) if word in WORDS else RARE


@pytest.mark.parametrize("text", ["", "The cat ", 'A cat sat, "THE dog" (3 times)...\nA '])
def test_the_numpy_pass_is_the_plain_one(english, tiny, text):
    weights, network = tiny
    words = [english.vocabulary.words[index] for index in network.layers.ids]
    found = dict(zip(words, next_word(network, text).tolist(), strict=True))
    assert found == pytest.approx(plain_pass(weights, Stepper(row_of).steps(text)), rel=1e-4)


PIECES = st.lists(
    st.sampled_from(["the ", "cat ", "a", " ", ". ", "\n", "@", "7", "Sat "]), max_size=9
)


@given(st.lists(st.tuples(st.integers(0, 60), st.integers(0, 8), PIECES, st.booleans())))
def test_the_kept_state_is_a_fresh_pass_after_any_edits(tiny, edits):
    network, kept, text = tiny[1], None, ""
    for start, length, pieces, is_start in edits:
        text = text[:start] + "".join(pieces) + text[start + length :]
        for before in (text, text[:start], text + "the "):
            kept = network.read(before, like=kept, is_start=is_start)
            kept.work_ahead()
            assert np.array_equal(kept.query, network.read(before, is_start=is_start).query)


def test_a_new_word_costs_one_step_and_a_jump_one_window(english, monkeypatch):
    steps, advance = [], Layers.advance
    monkeypatch.setattr(Layers, "advance", lambda *given: steps.append(1) or advance(*given))
    session, text = Session(Workspace(english)), "It goes on and on. " * 9000
    offered(session, text)
    assert LEAST_WINDOW / 5 < len(steps) < (LEAST_WINDOW + STRIDE) / 3
    steps.clear()
    for more in ("A", "An", "And ", "And s"):
        offered(session, text + more)
    assert len(steps) == 1


@settings(max_examples=15)
@given(st.lists(st.integers(0, 2400), min_size=2, max_size=4))
def test_the_same_text_gets_the_same_list_however_it_was_reached(english, cursors):
    text, session = (
        "We had tea, and Sam told us why he was late.\n" * 50,
        Session(Workspace(english)),
    )
    for cursor in cursors:
        fresh = offered(Session(Workspace(english)), text[:cursor]).prediction.ranked
        assert offered(session, text[:cursor]).prediction.ranked == fresh


def test_text_that_is_saved_differently_reads_the_same():
    steps, long = Stepper(row_of).steps, "the cat sat " * 5 + "a"
    assert steps("“A cat”… sat\r\n\r\nThe ") == steps('"A cat"... sat\nThe ')
    assert steps(f"{long}\ncat ") == steps(f"{long} cat ")
    assert steps("a\ncat ") != steps("a cat ") != steps("A cat ")
    assert [step[0] for step in steps("cat 12 dog ")] == [START, 4, NUMERAL, RARE]


def test_it_never_reads_a_secret(english, monkeypatch):
    texts, read = [], Lstm.read
    monkeypatch.setattr(Lstm, "read", lambda r, t, **k: texts.append(t) or read(r, t, **k))
    offered(
        Session(Workspace(english)),
        "My password is zorblat. We went out. It rained. We saw zorblat and ",
    )
    assert texts[0].startswith("My password is")
    assert "zorblat" not in texts[0]


@pytest.mark.parametrize(
    "text", ["", "I would like a cup of ", "They flew to Los ", "It was very "]
)
def test_words_that_are_scored_on_demand_get_their_true_probabilities(english, text):
    session = Session(Workspace(english, Method(without=frozenset({"topic", "style"}))))
    (evidence,) = (
        each
        for source, each in offered(session, text).prediction.ranker.mixture.said
        if source == "lstm"
    )
    found, exact = evidence.at(slice(None)), next_word(english.lstm, text)
    assert found.sum() == pytest.approx(1, abs=0.1)
    assert (found / found.sum())[english.lstm.layers.ids[3:]] == pytest.approx(exact[3:], rel=1e-3)


def test_it_has_a_share_unless_it_is_left_out(english, session):
    assert explained(session, "I would like a cup of ").rows[0].shares["lstm"] > 0.05
    without = Session(Workspace(english, Method(without=frozenset({"lstm"}))))
    assert "lstm" not in explained(without, "I would like a cup of ").rows[0].shares


def test_it_knows_the_words_of_care(session):
    assert "permission" not in listed(session, "I need my ")
    assert "hoist" in listed(session, "Please bring the ho")
    assert "suction" in listed(session, "I can't breathe. I need su")


def odds_by_lstm(session, text, word, rival):
    """How many times likelier the LSTM's evidence makes a word than its rival."""
    said = offered(session, text).prediction.ranker.mixture.said
    (evidence,) = (each for source, each in said if source == "lstm")
    chances = evidence.at(np.array(session.model.vocabulary.ids([word, rival])))
    return chances[0] / chances[1]


def test_it_favours_the_words_of_the_topic(english):
    text = "The striker scored twice, and the referee gave a penalty in the league match. " * 3
    with_topic, without = (
        odds_by_lstm(
            Session(Workspace(english, method)), text + "We saw the ", "goalkeeper", "doctor"
        )
        for method in (Method(), Method(without=frozenset({"topic"})))
    )
    assert with_topic > 1.5 * without


def test_it_favours_the_users_words(english, open_editor, tmp_path):
    editor = open_editor(tmp_path / "a.txt")
    for verb in ("like", "need", "want", "see", "have", "clean", "paint", "love"):
        keys(editor, f"I {verb} the garden. ")
    keys(editor, "<f7>")
    assert stored(editor)["garden"] == 8
    taught, fresh = (
        odds_by_lstm(session, "We saw the ", "garden", "doctor")
        for session in (editor.session, Session(Workspace(english)))
    )
    assert taught > 1.5 * fresh
