"""The large neural model, whose answer may come after the list is on show."""

import re
from collections.abc import Callable
from functools import partial
from math import log
from typing import ClassVar

from core.mixing.case_habits import CaseHabits
from core.mixing.evidence import Evidence, Trust
from core.mixing.mixture import Mixture
from core.neural.advisors import WaitingAdvisor
from core.neural.inbox import Deliver
from core.neural.preamble import may_be_talk
from core.reading.document import Document
from core.sources.source import Leader, Setup, Situation, Source
from models.neural.questions import Opinion, PhraseQuestion, Question
from models.text.tokens import MASK, fold, split_lines

# The context starts at a multiple of STEP in the document, so the key-value cache stays valid.
LEAST_CONTEXT, STEP = 2600, 1400  # characters
CLOSER_LOOK = 2  # letters typed before words of several tokens are followed
MOST_NOVEL = 200  # of the document's and the user's words that the model is told of


class NeuralSource(Source):
    name = "neural"
    meaning = "the large neural model"
    trust: ClassVar[Trust] = {"alone": (-0.3, 0.95), "primed": (1, 0.5)}  # by tokens of context
    in_mixture = False

    def __init__(self, setup: Setup) -> None:
        self.model, self._store = setup.model, setup.store
        self._advisor = setup.advisor or WaitingAdvisor(setup.model)

    def late_evidence(self, situation: Situation, prefix: str, rest: Mixture) -> Evidence | None:
        key, document = _asked_about(prefix), situation.document

        def ask(deliver: Deliver) -> None:
            preamble = self._preamble(document)
            self._advisor.ask(
                self._question(document, key, rest, preamble),
                lambda opinion: deliver(self._evidence(opinion, preamble)),
            )

        situation.inbox.get((self.name, key), ask)
        answers = situation.inbox.answers
        known = (answers.get((self.name, key[:length])) for length in range(len(key), -1, -1))
        return next(filter(None, known), None)

    def phrase(self, situation: Situation, leader: Leader, least_chance: float) -> list[str]:
        is_refined = (self.name, _asked_about(leader.prefix)) in situation.inbox.answers
        if leader.chance <= least_chance or not is_refined:
            return []
        text = _context(situation.document)
        text += " " * text.endswith(tuple(",.;:!?)")) + leader.suggestion.text
        chance = round(least_chance / leader.chance, 3)
        question = PhraseQuestion(text, chance, self._preamble(situation.document))
        return situation.inbox.get(question, partial(self._advisor.ask, lambda: question)) or []

    def _preamble(self, document: Document) -> str:
        return self.model.language.preamble * may_be_talk(document.last_text(LEAST_CONTEXT))

    def _question(
        self, document: Document, prefix: str, rest: Mixture, preamble: str
    ) -> Callable[[], Question]:
        novel = sorted(rest.novel(prefix).items(), key=lambda item: -item[1])[:MOST_NOVEL]
        habits = CaseHabits(self.model, document, rest, self._store)
        forms = {habits.form(word): score for word, score in novel}
        # Every word's score is left to the advisor's thread, where it holds up no key.
        return lambda: Question(_context(document), prefix, rest.everything, forms, preamble)

    def _evidence(self, opinion: Opinion, preamble: str) -> Evidence:
        lower, capital = opinion.by_case
        novel: dict[str, float] = {}
        forms = {}
        for form, probability in sorted(opinion.novel.items(), key=lambda item: item[1]):
            forms[word := fold(form)] = form
            novel[word] = novel.get(word, 0) + probability
        kind, features = "primed" if preamble else "alone", (1, log(opinion.context_tokens))
        return Evidence(
            kind, features, slice(None), lower + capital, novel, capitals=capital, forms=forms
        )


def _asked_about(prefix: str) -> str:
    return prefix if len(prefix) >= CLOSER_LOOK else ""


def _context(document: Document) -> str:
    start = max(document.length - LEAST_CONTEXT, 0) // STEP * STEP
    text = "\n".join(split_lines(document.last_text(document.length - start)))
    return re.sub(f"{MASK}+", "X", text)
