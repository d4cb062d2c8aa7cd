"""All that a front end needs for one document. Any thread may call it."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from core import spacing
from core.engine import Engine
from core.explaining import explain
from core.learning.open_document import Teacher
from core.learning.origins import FOREIGN, KEPT, TYPED
from core.phrases import LEAST_CHANCE, phrase_after
from core.policy import Policy
from core.ranking.shown import Shown
from core.reading.blocks import BlockReader
from core.reading.context import Passage, context_of
from core.reading.document import Document
from core.spacing import Edit, Place
from core.suggestion import Breakdown, Suggestion
from core.word import Offer, WordInProgress


class Session:
    def __init__(
        self,
        engine: Engine,
        policy: Policy = Policy(),  # noqa: B008 (it is frozen)
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        engine.check(policy)
        self.engine, self.policy, self.clock = engine, policy, clock
        # Called from another thread when asking again would give a better list or a phrase.
        self.on_late_answer: Callable[[], object] = lambda: None
        self._reader = BlockReader(engine.model, engine.redactor)
        self._passage: Passage | None = None
        self._word: WordInProgress | None = None
        self._shown = Shown()
        self._teacher: Teacher | None = None

    def suggest(self, place: Place, count: int = 5, *, bare: bool = False) -> Offer:
        """`bare` is for a few words alone, which are not known to start a sentence."""
        context, engine = context_of(place, bare=bare), self.engine
        with engine.lock:
            rules, word = engine.rules(self.policy), self._word
            if context.passage != self._passage or (word and word.rules.policy != self.policy):
                self._passage, self._shown, word = context.passage, Shown(), None
            if word is None or word.rules != rules:
                document = Document(context.passage, self._reader, engine.model.language)
                word = self._word = WordInProgress(engine, rules, document, self._tell_late)
            return word.offer(place, context, count, self._shown, self.clock())

    def reset(self) -> None:
        """Forget the lists that were shown."""
        with self.engine.lock:
            self._passage = None

    def phrase(self, offer: Offer, least_chance: float = LEAST_CHANCE) -> Suggestion | None:
        """The top word with the words that are likely to follow it, if there are any."""
        with self.engine.lock:
            words = phrase_after(self.engine, offer, least_chance)
        if not words:
            return None
        top = offer.suggestions[0]
        return replace(top, text=" ".join([top.text, *words]))

    def explain(self, offer: Offer) -> Breakdown:
        with self.engine.lock:
            return explain(self.engine, offer)

    def style(self, offer: Offer) -> str | None:
        """The document's style, if it is pinned or there is enough to go on."""
        with self.engine.lock:
            return self.engine.style.detected(offer.situation) if self.engine.style else None

    @property
    def styles(self) -> list[str]:
        return self.engine.style.styles if self.engine.style else []

    def take(self, place: Place, suggestion: Suggestion) -> Edit:
        return spacing.taking(place, suggestion, self.policy.automatic_space)

    def type(self, place: Place, character: str) -> Edit:
        return spacing.typing(place, character)

    def open(self, text: str, path: Path | None = None) -> bytearray:
        """Begin on a document. Returns its origins, for the front end to keep in step."""
        words = self.engine.your_words
        if words.store is None:
            return bytearray(FOREIGN * len(text))
        words.finish()
        self._teacher = Teacher(self.engine.model, words.store, path, text)
        return self._teacher.origins

    def learn_spoken(self, text: str, origins: bytearray, start: int, end: int) -> None:
        before = bytes(origins)
        self._keep(origins, slice(start, end))
        if self._teacher and not self.policy.private and before != origins:
            self.engine.your_words.write(partial(self._teacher.speak, text, before, bytes(origins)))

    def learn_saved(self, text: str, origins: bytearray, path: Path) -> None:
        """Learn what was typed, and take back what was learnt from text that has changed."""
        self._keep(origins, slice(None))
        if self._teacher:
            self.engine.your_words.write(partial(self._teacher.save, path, text, bytes(origins)))

    def block(self, word: str) -> None:
        with self.engine.lock:
            self.engine.your_words.block(word)

    def add(self, form: str) -> None:
        with self.engine.lock:
            self.engine.your_words.add(form, self.engine.model.lexicon)

    def _keep(self, origins: bytearray, span: slice) -> None:
        """In private, what was typed is let go."""
        origins[span] = origins[span].replace(TYPED, FOREIGN if self.policy.private else KEPT)

    def _tell_late(self) -> None:
        self.on_late_answer()
