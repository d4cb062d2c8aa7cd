"""The predictor that the editor and every command share. Asking it changes nothing."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain

from core import phrases
from core.context import Context, Passage
from core.explaining import explain
from core.learning.store import WordStore
from core.methods import Method, assemble
from core.neural.advisors import Advisor, WaitingAdvisor
from core.neural.refiner import Refiner
from core.outlook import Outlook
from core.secrets.redaction import REACH
from core.selection.case_habits import CaseHabits
from core.selection.harm import Harms
from core.selection.safe_mode import Level
from core.selection.selector import Selector
from core.sources.style import Style
from core.suggestion import Breakdown, Suggestion
from models.model import Model
from models.text.tokens import fold

LEADER_SOUGHT = 20  # places down the list
_NOT_READ = object()  # None is the version of a store that has no file yet


class Predictor:
    def __init__(
        self,
        model: Model,
        method: Method,
        selector: Selector,
        store: WordStore | None = None,
        advisor: Advisor | None = None,
    ) -> None:
        self.model = model
        self.method = method
        self.selector = selector
        self.store = store
        self.combiner = combiner = assemble(model, method, store)
        self.style = next((s for s in combiner.reweighters if isinstance(s, Style)), None)
        self._harms = Harms(model.language)
        self.neural: Refiner | None = None
        if method.uses("neural"):
            self.neural = Refiner(
                advisor or WaitingAdvisor(model), combiner.reader, combiner.weights
            )
        self.plain_outlook = lru_cache(maxsize=2)(self._outlook)
        self._top = lru_cache(maxsize=64)(self._top_word)
        self._store_version: object = _NOT_READ

    def suggest(self, context: Context, n: int) -> list[Suggestion]:
        """The best `n` that may be shown."""
        self._notice_store_changes()
        return [each for each in self._ranked(context, n) if not each.censored]

    def explain(self, context: Context, n: int) -> Breakdown:
        """The same words and how they were scored, with the censored ones in their places."""
        if self._store_version is _NOT_READ:  # otherwise, explain the words that are on show
            self._notice_store_changes()
        return explain(self, context, self._ranked(context, n))

    def phrase(
        self, context: Context, top: Suggestion, least_chance: float = phrases.LEAST_CHANCE
    ) -> list[str]:
        """The words after the top suggestion, as far as all of it is likely enough."""
        if top.is_expansion or not top.word.startswith(context.folded_prefix):
            return []
        outlook, passage = self.outlook(context), context.passage
        chance = outlook.chance_of(top, context.folded_prefix)
        words: list[str] = []
        if self.store and self.method.uses("you"):
            habit = phrases.repeated_words(
                self.store, outlook.view.recent, top.word, chance, least_chance
            )
            words = [outlook.form(word) for word in habit]
        if not words and chance > least_chance and self.neural and self.neural.is_on:
            words = self.neural.phrase(
                passage, context.folded_prefix, top.text, least_chance / chance
            )
        if not words:
            return []
        lead = passage.before[-REACH:] + top.text + " "
        public = self.combiner.reader.redactor.redact(" ".join(words) + "\n", lead).text.split()
        phrase = [top.text]
        for word in public:
            if not outlook.may_follow(phrase, word):
                break
            phrase.append(word)
        return phrase[1:]

    def outlook(self, context: Context) -> Outlook:
        plain = self.plain_outlook(context.passage)
        if self.neural and self.neural.is_on and context.predictable:
            return self.neural.outlook(plain, context.passage, context.folded_prefix)
        return plain

    def pin_style(self, name: str | None) -> None:
        if self.style:
            self.style.pin(name)
            self.reconsider()

    def reconsider(self) -> None:
        """Drop what was worked out, because something other than the text has changed."""
        self.plain_outlook.cache_clear()
        self._top.cache_clear()
        if self.neural:
            self.neural.forget()

    def _ranked(self, context: Context, n: int) -> list[Suggestion]:
        if not n:
            return []
        ranked = list(_first(self._suggestions(context, n), n)) if context.predictable else []
        ranked = self._with_added_word(context, ranked, n)
        if not context.predictable:
            return ranked
        if expansion := self.selector.expansion(context):
            # Typed in full it leads; until then it takes the last place, but never the top word's.
            is_whole = expansion.word == context.folded_prefix
            if is_whole or n > 1 or not ranked:
                ranked = list(_first(iter(ranked), n - 1))
                ranked.insert(0 if is_whole else len(ranked), expansion)
        return ranked

    def _with_added_word(
        self, context: Context, ranked: list[Suggestion], n: int
    ) -> list[Suggestion]:
        """A word that the user added is sure of a place once it is plainly begun."""
        typed = context.joined_prefix
        if not (typed[1:] or typed.isupper()) or context.is_inside_word:
            return ranked
        for form in self.selector.added(typed)[:1]:
            word, is_joined = fold(form), typed != context.prefix
            if all(each.word != word for each in ranked) and not self.selector.censors(word):
                ranked = list(_first(iter(ranked), n - 1))
                added = Suggestion(word, form, len(typed), ranked[-1].score if ranked else 1.0)
                ranked.insert(0 if is_joined else len(ranked), added)
        return ranked

    def _suggestions(self, context: Context, n: int) -> Iterator[Suggestion]:
        """The neural model may think again at each letter, but the top word stays if it matches."""
        leader = context.leader
        if self.neural and self.neural.advisor.waits and context.prefix:
            leader = self._top(Context(context.passage, context.prefix[:-1]), self.selector.level)
        outlook = self.outlook(context)
        found = outlook.suggestions(context, n)
        if not (self.neural and leader and leader.startswith(context.folded_prefix)):
            return found
        kept = outlook.completion(context, leader, LEADER_SOUGHT)
        return chain([kept], (each for each in found if each.word != leader)) if kept else found

    def _top_word(self, context: Context, level: Level) -> str:
        return next((s.word for s in self._suggestions(context, 1) if not s.censored), "")

    def _notice_store_changes(self) -> None:
        if self.store and (version := self.store.version()) != self._store_version:
            self._store_version = version
            if (blocked := self.store.blocked()) is not None:
                self.selector.blocked = frozenset(blocked)
                self.selector.add(self.store.added(), replace=True)
            self.reconsider()

    def _outlook(self, passage: Passage) -> Outlook:
        reader, uses = self.combiner.reader, self.method.uses
        view, is_mixture = reader.read(passage), self.method.name in ("mixture", "neural")
        habits = None
        if uses("case"):
            store = self.store if uses("you") else None
            habits = CaseHabits(self.model.vocabulary, reader, view, store)
        forecast = self.combiner.forecast(passage)
        return Outlook(
            self.model,
            self.selector,
            forecast,
            view,
            self._harms,
            is_mixture,
            habits,
            uses("spelling"),
        )


def _first(suggestions: Iterator[Suggestion], count: int) -> Iterator[Suggestion]:
    """Until `count` have come that are not censored."""
    while count and (suggestion := next(suggestions, None)):
        yield suggestion
        count -= not suggestion.censored
