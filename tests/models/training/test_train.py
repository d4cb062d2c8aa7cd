import gzip
import json

import pytest

from models.errors import ForewordError
from models.model import Model
from models.text.corpus import Document, find_files, read_all
from models.vocabulary import UNKNOWN_ID
from tests.support import build

TEXTS = ["The cat sat on Tuesday. I sat.", "A cat sat on Tuesday, and I ran.", "Then the unk unk"]


def count(model, word):
    return model.ngrams.unigrams.counts[model.vocabulary.id(word)]


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def test_the_same_corpus_gives_the_same_bytes(tmp_path):
    build(tmp_path / "a", TEXTS)
    build(tmp_path / "b", TEXTS)
    assert contents(tmp_path / "a") == contents(tmp_path / "b")


def test_words_seen_once_become_the_placeholder_and_unk_is_a_word(tmp_path):
    model = build(tmp_path / "m", TEXTS)
    assert model.vocabulary.id("ran") == UNKNOWN_ID
    assert count(model, "<unk>") == len(["a", "and", "ran", "then"])
    assert count(model, "unk") == 2


def test_usual_case_ignores_the_start_of_a_sentence(tmp_path):
    form = build(tmp_path / "m", [*TEXTS, "The end. The end."]).vocabulary.usual_form
    assert [form(word) for word in ("the", "tuesday", "i")] == ["the", "Tuesday", "I"]


def test_totals_and_continuations_are_taken_before_pruning(tmp_path):
    texts = ["a x y", "b x y", "b x y", "a x z", "z"]
    model = build(tmp_path / "m", texts, least_counts=(2, 2, 2, 2))
    after_x = model.ngrams.followers(model.vocabulary.ids(["x"]))
    assert after_x.words.tolist() == [model.vocabulary.id("y")]
    assert (after_x.counts[0], after_x.total) == (3, 4)
    assert (after_x.continuations[0], after_x.continuation_total) == (2, 3)


def test_excluded_words_and_broken_contractions_are_left_out(tmp_path):
    texts = ["we didn't go"] * 300 + ["teh didn t didnt"] * 2
    words = build(tmp_path / "m", texts, excluded=frozenset({"teh"})).vocabulary.words
    assert list(words)[UNKNOWN_ID + 1 :] == ["didn't", "go", "we"]


def test_a_word_of_one_source_is_demoted(tmp_path):
    documents = [Document("plain words " * 200, f"source {n}") for n in range(6)]
    documents += [Document("acme " * 100, "source 0"), Document("acme", "source 1")]
    model = build(tmp_path / "m", documents, demote=True)
    assert count(model, "acme") == 30 + 2 * 1 + 1
    assert count(model, "plain") == 1200


def test_every_kind_of_file_is_read(tmp_path):
    (tmp_path / "pets").mkdir()
    (tmp_path / "pets/a.TXT").write_bytes("café\r\n".encode("cp1252"))
    (tmp_path / "b.md").write_text("[see](http://a.example)\n```\ncode\n```\n", "utf-16")
    (tmp_path / "c.jsonl.gz").write_bytes(gzip.compress(b'{"text": "one", "topic": "t"}\n\n'))
    (tmp_path / "d.png").write_bytes(b"\0")
    read = list(read_all(find_files([tmp_path]), print))
    assert [(d.text, d.topic) for d in read] == [
        ("[see]\n", None),
        ("one", "t"),
        ("café\n", "pets"),
    ]


def test_a_failed_training_leaves_the_old_model(tmp_path):
    build(tmp_path / "m", TEXTS)
    before = contents(tmp_path / "m")
    with pytest.raises(ForewordError, match="empty"):
        build(tmp_path / "m", ["123"])
    assert contents(tmp_path / "m") == before
    assert [path.name for path in tmp_path.iterdir()] == ["m"]


def test_training_replaces_a_damaged_model(tmp_path):
    build(tmp_path / "m", TEXTS, topics="fine")
    (tmp_path / "m/manifest.json").write_text("{")
    assert count(build(tmp_path / "m", TEXTS), "cat") == 2


def test_training_never_replaces_other_files(tmp_path):
    build(tmp_path / "m", TEXTS)
    (tmp_path / "m/thesis.txt").write_text("mine")
    with pytest.raises(ForewordError, match=r"thesis\.txt"):
        build(tmp_path / "m", TEXTS)


def test_a_changed_byte_in_any_table_is_noticed(tmp_path):
    build(tmp_path / "m", TEXTS)
    for table in [tmp_path / "m/words.txt", *(tmp_path / "m").glob("?grams*.npy")]:
        whole = table.read_bytes()
        table.write_bytes(whole[:-1] + bytes([whole[-1] ^ 1]))
        with pytest.raises(ForewordError, match=f"damaged .{table.name}"):
            Model(tmp_path / "m")
        table.write_bytes(whole)


def test_a_newer_format_is_refused(tmp_path):
    (tmp_path / "manifest.json").write_text(json.dumps({"format": 99}))
    with pytest.raises(ForewordError, match="too new"):
        Model(tmp_path)


def test_the_shipped_model_is_within_its_budget(english):
    sizes = [file.stat().st_size for file in english.folder.path.iterdir()]
    assert sum(sizes) <= 80e6
    assert max(sizes) <= 40e6


def test_the_shipped_model_lacks_the_corpus_accidents(english):
    assert set(english.vocabulary.ids(["dont", "teh", "didn", "t"])) == {UNKNOWN_ID}
    assert count(english, "enron") < count(english, "tomorrow") / 4
