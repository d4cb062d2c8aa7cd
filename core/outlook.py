"""The suggestions for one word, as its letters are typed."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice

from core.context import Context
from core.document import DocumentView
from core.forecast import Forecast
from core.selection.candidates import Candidate, completions, forgiving
from core.selection.case_habits import CaseHabits
from core.selection.casing import as_typed
from core.selection.harm import Harms, Withheld
from core.selection.safe_mode import Level
from core.selection.selector import ONE_LETTER_WORDS, Selector
from core.suggestion import Suggestion
from models.model import Model
from models.text.tokens import WORD, fold

LEAST_FORGIVEN = 2  # letters


@dataclass
class Outlook:
    model: Model
    selector: Selector
    forecast: Forecast
    view: DocumentView
    harms: Harms
    is_mixture: bool
    habits: CaseHabits | None
    forgives: bool
    _forms: dict[str, str] = field(default_factory=dict, init=False)
    # By level of safe mode: the top word before any letter, and what is held back.
    _top: dict[Level, list[Candidate]] = field(default_factory=dict, init=False)
    _held: dict[Level, Withheld] = field(default_factory=dict, init=False)

    def suggestions(self, context: Context, count: int) -> Iterator[Suggestion]:
        """Best first. Words that safe mode censors are marked, and count for nothing."""
        ranked = self._exact(context, count + len(context.passed))
        if self.forgives and len(context.prefix) >= LEAST_FORGIVEN:
            ranked = self._with_corrections(context, ranked, count)
        passed_over, demoted = [], []
        is_first = True
        for candidate in ranked:
            suggestion = self._written(context, candidate)
            # A word typed in full saves no key, but the top word must not run away from a Tab.
            if suggestion.text == context.prefix and not is_first:
                continue
            if candidate.word in context.passed:
                passed_over.append(suggestion)
                continue
            if is_first and self._withheld().demotes(candidate.word, context.folded_prefix):
                demoted.append(suggestion)
                continue
            is_first = is_first and suggestion.censored
            yield suggestion
            while demoted and not is_first:
                yield demoted.pop(0)
        yield from demoted + passed_over

    def completion(self, context: Context, word: str, places: int) -> Suggestion | None:
        """One word's suggestion, if it is so few places down and may be shown."""
        found = (c for c in islice(self._exact(context, 1), places) if c.word == word)
        suggestion = next((self._written(context, candidate) for candidate in found), None)
        return None if suggestion is None or suggestion.censored else suggestion

    def chance_of(self, suggestion: Suggestion, prefix: str) -> float:
        """P(a completion | the prefix)."""
        total = 1.0  # before any letter, a comma or a full stop may come too
        if prefix:
            known = self.forecast.scores(prefix, self.model.vocabulary.span(prefix))
            total = float(known.sum()) + sum(self.forecast.novel(prefix).values())
        return suggestion.score / suggestion.typing / total

    def may_follow(self, earlier: Sequence[str], text: str) -> bool:
        """Whether a word passes every filter, and so may stand in a phrase after `earlier`."""
        word = fold(text)
        held = self.harms.withheld([*self.view.last_tokens, *earlier], self.selector.level)
        is_allowed = self._is_allowed(word) and not held.hides(word, "")
        return bool(WORD.fullmatch(text)) and is_allowed and not self.censors(word)

    def censors(self, word: str) -> bool:
        return self.selector.censors(word) and not self._is_name(word)

    def _is_name(self, word: str) -> bool:
        """Whether a word that safe mode would keep out is the user's name for something."""
        if not (self.habits and self.selector.offensive.may_be_name(word)):
            return False
        usual = self.model.vocabulary.usual_form(word)
        is_plain = usual.islower() and not self.model.lexicon.is_unknown(word)
        is_listed = self.selector.offensive.is_listed_name(word)
        return (is_listed or not is_plain) and self.habits.is_written_as_name(word)

    def _withheld(self) -> Withheld:
        level = self.selector.level
        if level not in self._held:
            self._held[level] = self.harms.withheld(self.view.last_tokens, level)
        return self._held[level]

    def form(self, word: str) -> str:
        if word not in self._forms:
            form_of = self.habits.form if self.habits else self.model.vocabulary.usual_form
            form = form_of(word)
            is_name = self.selector.censors(word) and self._is_name(word)
            self._forms[word] = form[0].upper() + form[1:] if is_name else form
        return self._forms[word]

    def _with_corrections(
        self, context: Context, exact: Iterator[Candidate], count: int
    ) -> Iterator[Candidate]:
        head = self._first(exact, count + len(context.passed) + 1)
        ranked = forgiving(self.model, self.forecast, context.folded_prefix, head, count)
        if head and ranked[0] != head[0]:
            shorter = self.suggestions(Context(context.passage, context.prefix[:-1]), 1)
            if next((each.word for each in shorter if not each.censored), "") == head[0].word:
                ranked.sort(key=lambda each: each != head[0])  # the top word stays
        return self._allowed(ranked, context)

    def _exact(self, context: Context, count: int) -> Iterator[Candidate]:
        found = completions(self.model, self.forecast, context, self.habits, count)
        found = self._allowed(found, context)
        if not self.habits:
            return found
        safe = self.selector.level
        if not context.prefix:
            head = self._first(found, 1)
            self._top[safe] = head[-1:]
            return chain(head, found)
        if safe not in self._top:
            self._exact(Context(context.passage), 1)
        # The first letter's case reorders the words, but the top word stays while it matches.
        kept = [top for top in self._top[safe] if top.word.startswith(context.folded_prefix)]
        return chain(kept, (each for each in found if each.word != kept[0].word)) if kept else found

    def _first(self, candidates: Iterator[Candidate], count: int) -> list[Candidate]:
        """Up to `count` that are not censored, and the censored among them."""
        taken = []
        for candidate in candidates:
            taken.append(candidate)
            count -= not self.censors(candidate.word)
            if not count:
                break
        return taken

    def _allowed(self, candidates: Iterable[Candidate], context: Context) -> Iterator[Candidate]:
        held, prefix = self._withheld(), context.folded_prefix
        for candidate in candidates:
            word = candidate.word
            is_held = held.hides(word, prefix) and not self.selector.offensive.allows(word)
            if not is_held and self._is_allowed(word):
                yield candidate

    def _is_allowed(self, word: str) -> bool:
        is_stray_letter = len(word) == 1 and self.is_mixture and word not in ONE_LETTER_WORDS
        is_secret = not self.view.secrets.isdisjoint((word, word.removesuffix("'s")))
        is_typo = self.forgives and self._is_corpus_typo(word)
        return not (is_stray_letter or is_secret or is_typo or self.selector.blocks(word))

    def _is_corpus_typo(self, word: str) -> bool:
        """Whether only a few slips in the corpus speak for a word."""
        lexicon, index = self.model.lexicon, self.model.vocabulary.id(word)
        return (
            lexicon.is_rare(index)
            and not self.forecast.is_vouched_for(index)
            and lexicon.is_likely_typo(word, is_name=False)
        )

    def _written(self, context: Context, candidate: Candidate) -> Suggestion:
        score, word, typing = candidate
        passage = context.passage
        capital = self.selector.sentence_capitals and self.view.starts_sentence and not passage.bare
        text = as_typed(self.form(word), context.prefix, capital)
        censored = self.censors(word)
        return Suggestion(word, text, len(context.prefix), score, typing, censored)
