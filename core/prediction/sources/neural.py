"""The large model of neural mode, whose answer may come after the list is on show."""

import re
from collections.abc import Sequence
from functools import partial
from math import log
from typing import ClassVar

from core.large_model.agenda import Request
from core.large_model.inbox import Deliver
from core.large_model.preamble import may_be_talk
from core.prediction.mixing.evidence import UNFITTED, Evidence, SourceWeights
from core.prediction.mixing.mixture import Mixture
from core.prediction.ranking.case_habits import CaseHabits
from core.prediction.sources.source import Setup, Situation, Source
from core.reading.surroundings import Surroundings
from models.language import ENGLISH
from models.large_model.questions import Branches, NextWindow, Text, WordQuestion, WordsOf
from models.network import NextWord, Prior
from models.text.line_ends import split_lines
from models.text.tokens import MASK, fold

# The context starts at a multiple of STRIDE in the document, so the key-value cache stays valid.
LEAST_CONTEXT, STRIDE = 2600, 1400  # characters
CLOSER_LOOK = 2  # letters typed before words of several tokens are followed
FOREIGN_SHARE = 0.4  # of the mixture in other languages; its weights are fitted only to English
MOST_NOVEL = 200  # of the document's and the user's words that the model is told of


class NeuralSource(Source):
    """Asks the large model about each word, and again as its letters are typed."""

    name = "neural"
    meaning = "neural mode's model"
    # By the log of the tokens that it has read.
    default_weights: ClassVar[SourceWeights] = {
        "alone": (-0.3, 0.95),
        "primed": (1, 0.5),
        UNFITTED: (1,),
    }
    in_mixture = False
    is_network = True

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        assert setup.large_model
        self._client, self._store = setup.large_model, setup.store

    def late_evidence(self, situation: Situation, prefix: str, rest: Mixture) -> Evidence | None:
        if self.model.language.code not in self._client.languages:
            return None
        letters = _asked_about(prefix)

        def ask(deliver: Deliver) -> None:
            self._client.ask(self._request(situation, letters, rest, deliver))

        situation.inbox.get((self.name, letters), ask)
        for length in range(len(letters), -1, -1):
            if evidence := situation.inbox.answers.get((self.name, letters[:length])):
                assert isinstance(evidence, Evidence)
                return evidence
        return None

    def ask_ahead(self, situation: Situation, later: Sequence[tuple[Situation, Mixture]]) -> None:
        requests: list[Request] = []
        branches: list[Text] = []

        def note(ahead: Situation, rest: Mixture, deliver: Deliver) -> None:
            requests.append(self._request(ahead, "", rest, deliver))
            branches.append(self._text(ahead.surroundings))

        for ahead, rest in later if situation.inbox.is_in_use else []:
            ahead.inbox.get((self.name, ""), partial(note, ahead, rest))
        if requests:
            surroundings = situation.surroundings
            text = self._text(surroundings)
            reading = Request(lambda: Branches(text, branches), lambda _: None)
            self._client.ask_ahead(
                situation, [reading, *requests], _next_window(surroundings, text)
            )

    def _text(self, surroundings: Surroundings) -> Text:
        is_talk = may_be_talk(surroundings.last_text(LEAST_CONTEXT))
        own = _text_from(_window_start(surroundings), surroundings)
        return Text(own, self.model.language.preamble if is_talk else "")

    def _request(
        self, situation: Situation, prefix: str, rest: Mixture, deliver: Deliver
    ) -> Request:
        best = sorted(rest.novel(prefix).items(), key=lambda item: -item[1])[:MOST_NOVEL]
        surroundings = situation.surroundings
        habits = CaseHabits(self.model, surroundings, rest, self._store, situation.lists)
        novel = {habits.form(word): score for word, score in best}
        text = self._text(surroundings)

        def question() -> WordQuestion:
            """Scoring every word is left to the client's thread, where it holds up no key."""
            prior = Prior(rest.everything, prefix=prefix, novel=novel)
            return WordQuestion(text, prior, WordsOf.at(self.model.folder))

        return Request(question, lambda found: deliver(self._evidence(found, text, rest)))

    def _evidence(self, next_word: NextWord, text: Text, rest: Mixture) -> Evidence:
        novel: dict[str, float] = {}
        forms = {}
        for form, probability in sorted(next_word.novel.items(), key=lambda item: item[1]):
            word = fold(form)
            forms[word] = form  # the likeliest comes last
            novel[word] = novel.get(word, 0) + probability
        kind, features = "primed" if text.preamble else "alone", [1, log(next_word.context_length)]
        if self.model.language.code != ENGLISH:
            odds = FOREIGN_SHARE / (1 - FOREIGN_SHARE)
            kind, features = UNFITTED, [log(odds / rest.base_weight)]
        return Evidence(
            kind,
            features,
            next_word.ids,
            next_word.probabilities,
            novel,
            capitals=next_word.capitals,
            forms=forms,
        )


def _asked_about(prefix: str) -> str:
    return prefix if len(prefix) >= CLOSER_LOOK else ""


def _window_start(surroundings: Surroundings) -> int:
    return max(surroundings.length - LEAST_CONTEXT, 0) // STRIDE * STRIDE


def _next_window(surroundings: Surroundings, text: Text) -> NextWindow:
    start = _window_start(surroundings) + STRIDE
    later = _text_from(min(start, surroundings.length), surroundings)
    return NextWindow(text, Text(later), start + LEAST_CONTEXT - surroundings.length)


def _text_from(start: int, surroundings: Surroundings) -> str:
    text = "\n".join(split_lines(surroundings.last_text(surroundings.length - start)))
    return re.sub(f"{MASK}+", "X", text)
