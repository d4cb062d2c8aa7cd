"""The session is all that a front end needs, and a source is one class and one line."""

import gc
import random
import string
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ClassVar
from unicodedata import normalize

import numpy as np
import pytest
from rich.console import Console

from core.edit_planner import EditPlanner
from core.editing.place import Place
from core.learner import Learner
from core.prediction import methods
from core.prediction.methods import Method
from core.prediction.mixing.evidence import Evidence
from core.prediction.sources.source import Source
from core.prediction.sources.topic import TopicSource
from core.proofreader import Proofreader
from core.reading.blocks import BlockReader
from core.session import Session
from core.simulation.ideal_typist import IdealTypist, simulate
from core.workspace import Workspace
from models.lstm.layers import Layers
from tests.support import explained, listed, offered
from tui.breakdown import render_breakdown


class Zebras(Source):
    name = "zebras"
    default_weights: ClassVar = {"always": (1.0,)}

    def evidence(self, situation, adapted):
        zebra = self.model.vocabulary.id("zebra")
        yield Evidence("always", (1,), np.array([zebra]), np.array([0.75]), {"zorblat": 0.25})


def test_a_source_is_one_class_and_one_line(english):
    methods.SOURCES.append(Zebras)
    try:
        session = Session(Workspace(english, Method(without=frozenset({"lstm"}))))
        without = Session(Workspace(english, Method(without=frozenset({"zebras"}))))
    finally:
        methods.SOURCES.remove(Zebras)
    assert listed(session, "")[:2] == ["Zebra", "Zorblat"]
    assert "Zebra" not in listed(without, "")
    breakdown, console = explained(session, ""), Console(width=120, record=True)
    assert breakdown.rows[0].shares["zebras"] == pytest.approx(0.75 * np.e / (1 + np.e))
    console.print(render_breakdown(breakdown, 120))
    assert "+zebras" in console.export_text()


def test_a_front_end_in_a_few_lines(session, tmp_path):
    planner, learner, place = EditPlanner(session), Learner(session), Place("", 0)
    for key in "Thank you very m\t.x":
        if key == "\t":
            edit = planner.take(place, session.suggest(place).suggestions[0])
        else:
            edit = planner.type(place, key)
        place, learner.origins[edit.start : edit.end] = (
            edit.applied(place.text),
            b"t" * len(edit.text),
        )
    assert place.text == "Thank you very much. x"
    learner.learn_saved(place.text, tmp_path / "a.txt")
    session.workspace.writes.wait()
    assert "you" in explained(session, "Thank you ").rows[0].shares


def test_typed_or_pasted_the_same_text_gets_the_same_list(workspace):
    text, typed = "I saw That cer thing, but Thank you very certainly", Session(workspace)
    for end in range(len(text) + 1):
        assert (
            offered(typed, text[:end]).prediction.ranked
            == offered(Session(workspace), text[:end]).prediction.ranked
        )


def test_an_explanation_is_of_its_own_list_whatever_was_asked_since(session):
    offer = offered(session, "Thank you very m")
    first = offer.explain()
    offered(session, "Something else entirely, with a d")
    assert offer.explain() == first
    assert [row.suggestion for row in first.rows] == offer.prediction.ranked


def test_another_policy_takes_effect_at_once(session):
    assert listed(session, "Yes. t")[0][0] == "T"
    session.change_policy(sentence_capitals=False)
    assert listed(session, "Yes. t")[0][0] == "t"


LETTERS = [
    "Dear Dr Zorblat, I saw the nurse at the clinic. She wants me to recieve a new medecine. ",
    "The striker scored twice, and Quorblat missed a penalty. We lost the match agian. ",
]


def answers(session, place):
    """All that a front end can ask about one place."""
    offer = session.suggest(place)
    doubts = Proofreader(session).doubts(place.text, 0, place.cursor)
    replacements = [
        session.replacements(place._replace(cursor=d.end), d).suggestions for d in doubts
    ]
    return offer.suggestions, offer.explain(), offer.phrases(1), offer.style(), replacements


@pytest.fixture
def places(workspace, tmp_path):
    """Seeded places in each letter, for a user whose earlier writing has been learnt."""
    earlier = "I saw the nurse today. We lost the key again. Ask Vexlor. I told Vexlor."
    learner = Learner(Session(workspace))
    learner.origins[:] = b"t" * len(earlier)
    learner.learn_saved(earlier, tmp_path / "earlier.txt")
    workspace.writes.wait()
    draw = random.Random(7)
    return [
        [Place(text[:end], end) for end in draw.sample(range(len(text)), 25)] for text in LETTERS
    ]


@pytest.fixture
def pool():
    """Threads that are switched as often as Python can."""
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    with ThreadPoolExecutor(4) as pool:
        yield pool
    sys.setswitchinterval(interval)


def test_threads_that_share_a_session_get_the_answers_that_each_gets_alone(workspace, places, pool):
    asked = places[0] + places[1]
    random.Random(8).shuffle(asked)
    alone = [answers(Session(workspace), place) for place in asked]
    assert list(pool.map(partial(answers, Session(workspace)), asked)) == alone


def test_sessions_that_share_an_engine_get_the_answers_that_each_gets_alone(
    english, workspace, places, pool
):
    def work_through(workspace, own_places):
        session = Session(workspace)
        return [answers(session, place) for place in own_places]

    store = workspace.words("en").store
    alone = [work_through(Workspace(english, Method(), lambda _: store), own) for own in places]
    assert list(pool.map(partial(work_through, workspace), places * 2)) == alone * 2


def test_two_documents_edited_in_turn_cost_what_they_cost_apart(english, monkeypatch):
    calls = Counter()

    def count(owner, name):
        method = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *given: calls.update([name]) or method(*given))

    count(Layers, "advance")
    count(BlockReader, "_read_block")
    count(TopicSource, "_hybrid_factors")

    def work_for(keys):
        workspace = Workspace(english)
        sessions = [Session(workspace) for _ in LETTERS]
        calls.clear()
        for document, typed in keys:
            offered(sessions[document], LETTERS[document] * 8 + LETTERS[document][:typed])
        return dict(calls)

    apart = [(document, typed) for document in (0, 1) for typed in range(80)]
    expected = work_for(apart)
    assert len(expected) == 3
    assert work_for(sorted(apart, key=lambda key: key[1])) == expected


def test_typing_leaves_nothing_for_the_cycle_collector(session):
    text = "Ask Zorblat and Quorblat. Then tell Zorbalt or Qorblat to recieve it"
    offered(session, text)
    gc.collect()
    for end in range(len(text)):
        offered(session, text[:end])
    assert gc.collect() == 0


def test_nothing_is_kept_for_every_novel_word(session):
    draw = random.Random(1)

    def read(documents):
        for _ in range(documents):
            words = ("".join(draw.choices(string.ascii_lowercase, k=9)) for _ in range(1000))
            offered(session, " ".join(map(str.title, words)) + " ")
        gc.collect()
        return sys.getallocatedblocks()

    full = read(55)  # more words than any cache holds
    assert read(5) - full < 1000  # and 5,000 more


@pytest.mark.parametrize("before", ["pens, etc. ", "It was... ", "by Jan. ", '"Stop!" '])
def test_only_the_writer_knows_whether_a_doubtful_mark_ends_a_sentence(session, before):
    assert listed(session, before + "an")[0].islower()
    assert "The" in listed(session, before + "Th")


def test_composed_and_decomposed_accents_are_the_same(workspace):
    text = "Zoë met Éloïse at the café. Then Éloïse and Zoë left the café. मैं हिन्दी, मैं हिन्दी"
    tallies = [
        simulate(workspace, [normalize(form, text)], IdealTypist()) for form in ("NFC", "NFD")
    ]
    assert tallies[0] == tallies[1]
    assert listed(Session(workspace), normalize("NFD", text + " Élo"))[0] == "Éloïse"
    assert listed(Session(workspace), text + " हि")[0] == "हिन्दी"
