"""All that a front end needs for one document. Any thread may call it."""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import takewhile
from pathlib import Path

from core import echo
from core.checking.prose import Word
from core.engine import Engine
from core.explaining import explain, row_of, standing
from core.languages import Languages
from core.learning.origins import FOREIGN, KEPT, PRIVATE, TYPED
from core.learning.store import checked_entry
from core.phrases import LEAST_CHANCE, phrase_after
from core.policy import Policy
from core.ranking.ranker import Ranker
from core.ranking.shown import Shown
from core.reading.blocks import BlockReader
from core.reading.context import Context, Passage, before_a_word, context_of
from core.reading.document import Document
from core.suggestion import Breakdown, Row, Standing, Suggestion
from core.teaching import Teachers
from core.word import Offer, Rank, WordInProgress
from core.writing import lines, reflow, sentences, spacing
from core.writing.place import Edit, Place
from models.language import ENGLISH, Language
from models.text.tokens import fold


class Session:
    def __init__(
        self,
        engine: Engine,
        policy: Policy = Policy(),  # noqa: B008 (it is frozen)
        clock: Callable[[], float] = time.monotonic,
        languages: Languages | None = None,
    ) -> None:
        engine.check(policy)
        self.engine, self.policy, self.clock = engine, policy, clock
        # Called from another thread when asking again would give a better list or a phrase.
        self.on_late_answer: Callable[[], object] = lambda: None
        self.earlier = ""  # lines that come before the text, as a conversation does
        self.languages = languages
        self._reader = self._new_reader()
        self._passage: Passage | None = None
        self._word: WordInProgress | None = None
        self._shown = Shown()
        self._teachers: Teachers | None = None
        self._spacer = spacing.Spacer(engine.model)
        self._is_commit = False
        self._slips: dict[str, str] = {}  # in this document
        self._unspoken = sentences.Unspoken(engine.model.language.tokenizer)

    def suggest(self, place: Place, count: int = 5, *, bare: bool = False) -> Offer:
        """`bare` is for a few words alone, which are not known to start a sentence."""
        with self.engine.lock:
            context = self._context(self._spacer.as_seen(place), bare)
            word = self._word_at(context)
            if context.is_inside_word and (
                "" in self._shown or before_a_word(context, self._knows)
            ):
                context = replace(context, is_inside_word=False)
            return word.offer(
                place, context, count, self._shown, self.clock(), self._slip(context, word)
            )

    def endings(self, place: Place, count: int = 5) -> Offer:
        """Other forms of the word that ends at the cursor."""
        return self._in_its_place(place, count, Ranker.endings)

    def replacements(self, place: Place, count: int = 5) -> Offer:
        """What the word that ends at the cursor may be a misspelling of."""
        return self._in_its_place(place, count, Ranker.replacements)

    def doubts(
        self, text: str, start: int, end: int, is_stale: Callable[[], bool] = lambda: False
    ) -> Iterator[Word]:
        """The words in a span that may be misspelt. It is slow, and holds up no other call."""
        with self.engine.lock:
            engine = self._engine_for(self.policy.language or ENGLISH)
            added = engine.your_words.entries().added
        checker, languages = engine.checker, self.languages
        words: Iterator[Word] = takewhile(lambda _: not is_stale(), checker.words(text, start, end))
        if languages and languages.are_several and not self.policy.language:
            words = (word for word in words if languages.at(text, word.start) == ENGLISH)
        return (word for word in words if checker.is_doubtful(word, added))

    def unchecked_language(self, text: str, cursor: int) -> Language | None:
        """The language at a place, if it has no spelling check."""
        language = self.engine.model.language
        if self.languages and self.languages.are_several:
            code = self.policy.language or self.languages.at(text, cursor)
            language = self.languages.model(code).language
        return None if language.has_dictionary else language

    def finished(self, place: Place, unit: str) -> tuple[int, str] | None:
        """The start and the text of what was just finished, of the "words" or the "sentences"."""
        with self.engine.lock:
            return echo.finished(place, unit, self._reader, self.engine.model.language)

    def use_language(self, code: str) -> None:
        """Until the next word, unless the policy pins it."""
        with self.engine.lock:
            if self.languages and (engine := self.languages.engine(code)) is not self.engine:
                self.engine, self._passage = engine, None
                self._spacer, self._reader = spacing.Spacer(engine.model), self._new_reader()

    def another(self) -> "Session":
        """For another document."""
        policy = self.policy if self.engine.style else replace(self.policy, style=None)
        return Session(self.engine, policy, self.clock, self.languages)

    def reset(self) -> None:
        """Forget the lists that were shown."""
        with self.engine.lock:
            self._passage = None

    def phrase(self, offer: Offer, least_chance: float = LEAST_CHANCE) -> Suggestion | None:
        """The top word with the words that are likely to follow it, if there are any."""
        with self.engine.lock:
            words = phrase_after(self._engine_of(offer), offer, least_chance)
        if not words:
            return None
        top = offer.suggestions[0]
        return replace(top, text=" ".join([top.text, *words]))

    def explain(self, offer: Offer) -> Breakdown:
        with self.engine.lock:
            return explain(self._engine_of(offer), offer)

    def row(self, offer: Offer, suggestion: Suggestion) -> Row:
        """One word's part of `explain`."""
        with self.engine.lock:
            return row_of(self._engine_of(offer), offer, suggestion)

    def standing(self, offer: Offer, word: str) -> Standing:
        with self.engine.lock:
            return standing(self._engine_of(offer), offer, checked_entry(word))

    def style(self, offer: Offer) -> str | None:
        """The document's style, if it is pinned or there is enough to go on."""
        with self.engine.lock:
            return self.engine.style.detected(offer.situation) if self.engine.style else None

    @property
    def styles(self) -> list[str]:
        return self.engine.style.styles if self.engine.style else []

    def take(self, place: Place, suggestion: Suggestion) -> Edit:
        return self._spacer.taking(place, suggestion, self.policy.automatic_space)

    def note_taken(self, offer: Offer, suggestion: Suggestion) -> None:
        """Have a slip find this correction first from now on."""
        typed = offer.context.folded_prefix
        is_slip = suggestion.is_correction and suggestion.replaces == len(offer.context.prefix)
        if is_slip and not (self.policy.private or self.engine.model.lexicon.is_real(typed)):
            self._slips[typed] = suggestion.word

    def type(self, place: Place, character: str) -> Edit:
        undoubled = lines.without_doubled_bullet(place) if character == " " else None
        return undoubled or self._spacer.typing(place, character)

    def break_line(self, place: Place, newline: str = "\n") -> Edit:
        return lines.breaking(place, newline)

    def wrap(self, place: Place, newline: str = "\n") -> Edit | None:
        """To be asked after typing or taking: the break that a commit message now needs."""
        return lines.wrapping_commit(place, newline) if self._is_commit else None

    def reflow(self, place: Place, newline: str = "\n") -> Edit:
        width = lines.COMMIT_WIDTH if self._is_commit else self.policy.reflow_width
        return reflow.reflowing(place, width or reflow.own_width(place.text), newline)

    def to_speak(self, place: Place) -> tuple[int, int]:
        """The span to speak now. What is in it no longer counts as new."""
        return self._unspoken.take(place.text, place.cursor)

    def open(self, text: str, path: Path | None = None) -> bytearray:
        """Begin on a document. Returns its origins, for the front end to keep in step."""
        words = self.engine.your_words
        self._is_commit, self._slips = lines.is_commit_message(path), {}
        self._unspoken = sentences.Unspoken(self.engine.model.language.tokenizer, text)
        if words.store is None:
            return bytearray(FOREIGN * len(text))
        self._teachers = Teachers(self.engine, self.languages, path, text)
        return self._teachers.origins

    def learn_spoken(self, text: str, origins: bytearray, start: int, end: int) -> None:
        before = bytes(origins)
        self._keep(origins, slice(start, end))
        if self._teachers and not self.policy.private and before != origins:
            self.engine.your_words.write(
                partial(self._teachers.speak, self.policy.language, text, before, bytes(origins))
            )
            self.learn_slips(text)

    def learn_saved(self, text: str, origins: bytearray, path: Path) -> None:
        """Learn what was typed, and take back what was learnt from text that has changed."""
        self._keep(origins, slice(None))
        origins[:] = origins.replace(PRIVATE, FOREIGN)  # it is now the file's, like any other text
        if self._teachers:
            self._teachers.save_soon(self.policy.language, path, text, bytes(origins))
            self.learn_slips(text)

    def block(self, word: str) -> None:
        with self.engine.lock:
            self.engine.your_words.block(word)

    def add(self, form: str) -> None:
        with self.engine.lock:
            self.engine.your_words.add(form, self.engine.model.lexicon)

    def _context(self, place: Place, bare: bool) -> Context:
        """It also moves to the language there."""
        whole = Place(self.earlier + place.text, len(self.earlier) + place.cursor, place.space_owed)
        context = context_of(whole, bare=bare)
        is_new = (
            context.passage != self._passage
            or not self._word
            or self._word.rules.policy != self.policy
        )
        if self.languages and self.languages.are_several and is_new:
            before, after, *_ = context.passage
            self.use_language(
                self.policy.language or self.languages.at(before + after, len(before))
            )
        lowering = self.engine.model.language.lowering
        return replace(context, lowering=lowering) if lowering else context

    def _engine_of(self, offer: Offer) -> Engine:
        return self._engine_for(offer.ranker.filters.rules.model.language.code)

    def _engine_for(self, code: str) -> Engine:
        return self.languages.engine(code) if self.languages else self.engine

    def _new_reader(self) -> BlockReader:
        model, redactor = self.engine.model, self.engine.redactor
        if self.languages and self.languages.are_several:
            own = partial(self.languages.without_others, model.language.code)
            return BlockReader(model, redactor, own)
        return BlockReader(model, redactor)

    def _word_at(self, context: Context) -> WordInProgress:
        engine, word = self.engine, self._word
        rules = engine.rules(self.policy)
        if context.passage != self._passage or (word and word.rules.policy != self.policy):
            self._passage, self._shown, word = context.passage, Shown(), None
        if word is None or word.rules != rules:
            document = Document(context.passage, self._reader, engine.model.language)
            word = self._word = WordInProgress(engine, rules, document, self._tell_late)
        return word

    def _in_its_place(self, place: Place, count: int, rank: Rank) -> Offer:
        with self.engine.lock:
            context = self._context(place, bare=False)
            return self._word_at(context).in_its_place(place, context, count, rank)

    def _slip(self, context: Context, word: WordInProgress) -> str:
        """A correction that was taken and then undone does not count."""
        taken = self._slips.get(context.folded_prefix)
        if taken and taken in map(fold, word.situation.document.tokens):
            return taken
        return word.rules.entries.slips(context.folded_prefix)

    def learn_slips(self, text: str) -> None:
        """Store the corrections that were taken and that still stand in a text."""
        words = self.engine.your_words
        if words.store and self._slips and not self.policy.private:
            folded = fold(text)
            kept = {typed: word for typed, word in self._slips.items() if word in folded}
            words.write(partial(words.store.learn_slips, kept))

    def _knows(self, word: str) -> bool:
        return not self.engine.model.lexicon.is_unknown(word)

    def _keep(self, origins: bytearray, span: slice) -> None:
        """In private, what was typed is let go."""
        origins[span] = origins[span].replace(TYPED, PRIVATE if self.policy.private else KEPT)

    def _tell_late(self) -> None:
        self.on_late_answer()
