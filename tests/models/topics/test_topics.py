from math import log, sqrt

import numpy as np
import pytest

from models.errors import ForewordError
from models.text.corpus import Document
from models.topics import identification as find
from models.topics.hybrid import hybrid_factors
from models.topics.options import TopicOptions
from models.topics.stems import stem_index
from models.topics.trigram import Trigram, discount, rescale, smooth_on_demand
from tests.support import build

# With its sentence end, each document has 9, 7 and 5 tokens.
DOCUMENTS = [
    Document("my dog my dog my dog my dog", "home", "pets"),
    Document("my dog my cars my cars", "home", "motors"),
    Document("my car my car", "work", "motors"),
]
DOG, CAR = log(3 / 2), log(3)  # inverse topic frequencies; "cars" is as "car"


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    return build(tmp_path_factory.mktemp("m"), DOCUMENTS, topics="fine")


def options(*changes):
    return TopicOptions().changed(["recency=1", *changes])


def factors_for(topics, weights, chosen):
    return hybrid_factors(topics, weights, chosen)


def vector(model, text, *changes, index=None):
    ids = np.array(model.vocabulary.ids(text.split()), int)
    return find.document_vector(ids, index or model.topics.index, options(*changes))


@pytest.mark.parametrize(
    ("topics", "labels"),
    [("medium", ["pets", "motors"]), ("fine", ["", "", ""]), ("coarse", ["home", "work"])],
)
def test_granularity(tmp_path, topics, labels):
    assert list(build(tmp_path / "m", DOCUMENTS, topics=topics).topics.labels) == labels


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ("recency=0.5", {"dog": (0.125 + 1) * DOG, "car": 0.25 * CAR}),
        ("frequency=false", {"dog": DOG, "car": CAR}),
        ("inverse_topic_frequency=false", {"dog": 2, "car": 1, "my": 1}),
    ],
)
def test_the_three_features(model, change, expected):
    found = vector(model, "dog car my dog", change)
    words = [model.vocabulary.words[term] for term in found.terms]
    assert dict(zip(words, found.weights, strict=True)) == pytest.approx(expected)


def test_similarities(model):
    dog, index = vector(model, "dog"), model.topics.index
    cosines = [1, DOG / sqrt(DOG**2 + 2 * CAR**2), 0]
    assert find.cosine(dog, index) == pytest.approx(cosines, abs=1e-4)
    assert find.jaccard(dog, index) == pytest.approx([1 / 3, 1 / 4, 0])
    size = len(model.vocabulary)
    joint = np.array([t * ((n + 0.5) / (t + size / 2)) ** DOG for n, t in [(4, 9), (1, 7), (0, 5)]])
    assert find.naive_bayes(dog, index) == pytest.approx(joint / joint.max(), rel=1e-5)


def test_polarizing_and_smoothing():
    assert find.polarize(np.array([0.2, 0.3, 0.6])) == pytest.approx([0, 0.25, 1])
    assert find.smooth(np.array([0, 0.25, 1]), 2) == pytest.approx([1 / 3, 0.5, 1])


def test_stemming_joins_a_words_forms(model):
    stems = stem_index(model.topics, model.vocabulary.words, model.language.stem)
    assert find.cosine(vector(model, "cars"), model.topics.index)[2] == 0
    assert find.cosine(vector(model, "cars", index=stems), stems)[2] == pytest.approx(1)


@pytest.mark.parametrize("similarity", ["cosine", "jaccard", "bayes"])
def test_topic_weights_sum_to_one_or_fall_back(model, similarity):
    chosen, index = options(f"similarity={similarity}"), model.topics.index
    assert find.topic_weights(vector(model, "dog car"), index, chosen).sum() == pytest.approx(1)
    for text in ("", "my zebra"):
        assert find.topic_weights(vector(model, text), index, chosen) is None


def test_the_hybrid(model):
    weights, dog = np.array([0.5, 0.5, 0]), model.vocabulary.id("dog")
    mixed = 0.5 * (0.5 * 4 / 9 + 0.5 * 1 / 7) + 0.5 * 5 / 21
    shared = ("alpha=0.5", "topic_share=0.5")
    as_ratio = factors_for(model.topics, weights, options(*shared))
    as_trnka = factors_for(model.topics, weights, options(*shared, "ratio=false"))
    assert (as_ratio[dog], as_trnka[dog]) == pytest.approx((sqrt(mixed * 21 / 5), sqrt(mixed)))


@pytest.mark.parametrize("recipe", [{}, {"topic_entries": 3}, {"topic_clusters": 2}])
def test_the_topics_word_distribution_sums_to_one(tmp_path, recipe):
    topics = build(tmp_path / "m", DOCUMENTS, topics="fine", **recipe).topics
    weights = np.linspace(1, 2, len(topics.labels))
    mixed = factors_for(topics, weights, options("alpha=1", "ratio=false"))
    assert mixed.sum() == pytest.approx(1, abs=1e-5)


def test_the_steps_of_frequency_interpolation():
    discounts = np.array([0, 0.5, 1, 1.5])
    assert rescale(np.array([0.1, 0.3]), np.array([5, 3])) == pytest.approx([2, 6])
    counts = np.array([0.2, 2.4, 6])
    assert discount(counts, discounts) == pytest.approx([0.1, 1.2, 4.5])
    assert discount(counts, discounts, binning=False) == pytest.approx([0, 1.9, 5.5])
    assert smooth_on_demand(np.array([0.5, 1.5]), 1) / 2 == pytest.approx([1 / 12, 0.45])


def test_interpolated_frequencies(model):
    trigram, my = Trigram(model.ngrams, options()), model.vocabulary.ids(["my"])
    car = model.vocabulary.id("car")
    # Only the third topic counts: its two uses of "my car" are rescaled to the nine of "my".
    lost = trigram._discounts[0][3]
    expected = (9 - lost) / 9 + lost / 9 * trigram.scores(())[car]
    assert trigram.adapted(my, model.topics, np.array([0, 0, 1.0]))[car] == pytest.approx(expected)
    assert trigram.adapted(my, model.topics, np.ones(3) / 3) == pytest.approx(trigram.scores(my))


@pytest.mark.parametrize("change", ["gamma=0", "rescale=false", "binning=false", "sparse_lambda=0"])
@pytest.mark.parametrize("history", ["my", "dog my", "my cars", "<unk> <unk>"])
def test_the_adapted_trigram_sums_to_one(model, change, history):
    trigram, ids = Trigram(model.ngrams, options(change)), model.vocabulary.ids(history.split())
    assert trigram.adapted(ids, model.topics, np.array([0.9, 0, 0.1])).sum() == pytest.approx(1)


@pytest.mark.parametrize(
    "change", ["colour=red", "gamma=nan", "alpha=2", "polarize=1", "nearest=0"]
)
def test_a_wrong_option_is_named(change):
    with pytest.raises(ForewordError, match=change.split("=")[0]):
        options(change)
