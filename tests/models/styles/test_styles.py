import json

import numpy as np
import pytest

from core.policy import Policy
from core.prediction.methods import Method
from core.session import Session
from core.workspace import Workspace
from models.errors import ForewordError
from models.styles.identification import StyleIdentifier
from models.styles.pieces import pieces
from models.styles.tables import toward
from models.styles.tagger import Tagger
from models.text.corpus import find_files
from tests.support import build, keys, offered, run

CHAT = "I think you'll like it. Can you call me? I don't know if we can go, but I want to. "
PAPER = "Samples were collected and stored. The proteins were analysed by the described method. "


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("m")
    sentences = {"chat": "we/PRP run/VBP", "report": "the/DT run/NN"}
    records = [
        {"style": style, "sentences": [[pair.split("/") for pair in text.split()]] * 200}
        for style, text in sentences.items()
    ]
    (folder / "t.jsonl").write_text("\n".join(map(json.dumps, records)))
    tagged = tuple(find_files([folder / "t.jsonl"]))
    return build(folder / "m", ["we run. the run."] * 2, tagged=tagged)


def tags(model, text):
    return [
        model.styles.tags[tag]
        for tag in Tagger(model.styles).tag(model.language.tokenizer.tokenize(text)[1:])
    ]


def test_contractions_are_split_as_in_the_treebank():
    assert pieces("won't") == ("will", "n't")
    assert pieces("she'd've") == ("she", "'d", "'ve")
    assert pieces("o'clock") == ("o'clock",)


def test_smoothing_toward_a_prior():
    assert toward(np.array([3, 1]), np.array([0.5, 0.5]), 4) == pytest.approx([5 / 8, 3 / 8])


def test_context_settles_an_ambiguous_word(model):
    assert tags(model, "we run. the run") == ["PRP", "VBP", ".", "DT", "NN"]


def test_the_shipped_tagger_guesses_unknown_words(english):
    found = tags(english, "She didn't see Zorblat flurbing the 3 snorkets glumfully.")
    assert " ".join(found) == "PRP VBD RB VB NNP VBG DT CD NNS RB ."


def test_a_text_in_a_styles_own_proportions_has_a_cosine_of_one(model):
    identifier, ids = StyleIdentifier(model.styles), Tagger(model.styles).tag(["we", "run", "<s>"])
    assert identifier.cosines(ids)[0] == pytest.approx(1)
    assert identifier.weights(ids * 20) == pytest.approx([1, 0], abs=1e-3)
    assert identifier.weights([]) == pytest.approx([0.5, 0.5])


def test_p_style_follows_the_formula(model):
    session = Session(Workspace(model, Method("style")), Policy(style="report"))
    # Report starts all its 200 sentences with DT; pooled, half start so, with a weight of 50.
    best = offered(session, "", 1).prediction.ranked[0]
    assert (best.word, best.score) == ("the", pytest.approx((200 + 25) / 250, abs=0.01))
    assert model.styles.next_tags((0, 0), np.array([0.3, 0.7])).sum() == pytest.approx(1)


def test_badly_tagged_text_is_named(tmp_path):
    (tmp_path / "t.jsonl").write_text('{"sentences": [[["word"]]]}')
    with pytest.raises(ForewordError, match="pairs"):
        build(tmp_path / "m", ["a a"], tagged=tuple(find_files([tmp_path])))


def test_the_style_command_shows_the_contrast(tmp_path):
    (tmp_path / "a.txt").write_text(CHAT * 3 + "It was done.")
    (tmp_path / "b.txt").write_text(PAPER * 3 + "We agree.")
    lines = run("style", tmp_path / "a.txt", tmp_path / "b.txt")[1].splitlines()
    ratios = {row[0]: row[-1] for row in map(str.split, lines) if row}
    assert float(ratios["PRP"]) > 1 > float(ratios["VBN"])


def test_a_style_is_detected_and_can_be_pinned(editor):
    editor.paste(PAPER * 3)
    before = editor.suggestions
    keys(editor, "<escape>j")
    assert editor.notices.dialog.body in (["It is now academic."], ["It is now reference."])
    keys(editor, "3")
    assert editor.document.suggester.offer().style() == "conversation"
    assert editor.suggestions != before
    keys(editor, "<escape>j0")
    assert editor.suggestions == before
