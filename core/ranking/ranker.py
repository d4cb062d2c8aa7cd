"""The list for one word, as its letters are typed."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import chain, islice, takewhile

import regex

from core.ranking.casing import as_typed
from core.ranking.completions import Candidate, Completions
from core.ranking.corrections import LEAST_FORGIVEN, corrections, forgiving, least_worth_listing
from core.ranking.entries import placed, with_added_word, with_compound, with_expansion
from core.ranking.filters import Filters
from core.ranking.respelling import Respeller
from core.ranking.shown import Memory
from core.reading.context import Context
from core.suggestion import Suggestion
from core.writing.marks import is_address
from models.text.tokens import LETTERS, LONGEST_WORD, fold

ENDINGS = 500  # words with the same first letters, among which a word's other forms are sought
JOINED_SHARE = 0.003  # of the score of two words apart, for them to be offered as one
_WORD_AND_SPACE = regex.compile(rf"(?<!\S)({LETTERS}) \Z")


class Ranker:
    def __init__(self, filters: Filters) -> None:
        self.filters, self.mixture = filters, filters.mixture
        self._rules, self._document, self._habits = filters.rules, filters.document, filters.habits
        self._respeller = Respeller(filters)
        self._forms: dict[str, str] = {}
        self._last: tuple[str, Completions] | None = None

    def rank(self, context: Context, count: int, memory: Memory) -> list[Suggestion]:
        """The best `count`, with any censored words in their places besides."""
        if not count or context.is_inside_word:
            return []
        ranked = []
        if context.predictable:
            for suggestion in self._suggestions(context, count, memory):
                ranked.append(suggestion)
                if sum(not each.censored for each in ranked) == count:
                    break
        ranked = self._with_joined_word(ranked, count, context)
        ranked = with_compound(ranked, count, context, self.filters, self.form)
        ranked = with_added_word(ranked, count, context, self.filters)
        return with_expansion(ranked, count, context, self._rules.policy)

    def endings(self, context: Context, count: int) -> list[Suggestion]:
        """In place of a whole word: its other forms, and then the words that go on from it."""
        word, stem = context.folded_prefix, self._rules.model.language.stem
        start = stem(word)[: max(len(stem(word)) - 1, 2)]
        pool = Completions(
            self._rules.model.vocabulary, self.mixture, replace(context, prefix=start), None
        ).best(ENDINGS)
        others = [each for each in islice(pool, ENDINGS) if each.word != word]
        forms = [each for each in others if stem(each.word) == stem(word)]
        longer = (each for each in others if each.word.startswith(word) and each not in forms)
        ranked = self._first(self._allowed(chain(forms, longer), word), count)
        return [replace(self.written(context, each), is_correction=False) for each in ranked]

    def replacements(self, context: Context, count: int) -> list[Suggestion]:
        """In place of a whole word that may be misspelt."""
        word = context.folded_prefix
        found = corrections(self._rules.model, self.mixture, word, begun=False)
        others = (each for each in self._merged(found, word, count) if each.word != word)
        ranked = self._first(self._allowed(others, word), count)
        return [replace(self.written(context, each), is_correction=True) for each in ranked]

    def chance_of(self, suggestion: Suggestion, context: Context) -> float:
        """P(a completion | the letters typed)."""
        return suggestion.score / suggestion.typed / (self.completions(context).total() or 1)

    def form(self, word: str) -> str:
        """How a word is written in mid-sentence."""
        if " " in word:
            return " ".join(map(self.form, word.split()))
        if word not in self._forms:
            form = (self._habits.form if self._habits else self._rules.model.vocabulary.usual_form)(
                word
            )
            self._forms[word] = (
                form[0].upper() + form[1:] if self.filters.is_rude_name(word) else form
            )
        return self._forms[word]

    def _with_joined_word(
        self, ranked: list[Suggestion], count: int, context: Context
    ) -> list[Suggestion]:
        """For "some times". It replaces two words, so it never comes first."""
        first = _WORD_AND_SPACE.search(context.passage.before[-LONGEST_WORD:])
        if not (first and self._rules.forgives and context.prefix[1:] and ranked and count > 1):
            return ranked
        joined = self._rules.model.corrector.joined(fold(first[1]), context.folded_prefix)
        apart = self.completions(context).of(context.folded_prefix)
        if not joined or joined.score < JOINED_SHARE * (apart.score if apart else 0):
            return ranked
        if not self.filters.allows_after([], joined.word):
            return ranked
        text = as_typed(self.form(joined.word), first[1], False)
        replaces = len(first[0] + context.prefix)
        entry = Suggestion(
            joined.word, text, replaces, joined.score, joined.typed, is_correction=True
        )
        return placed(ranked, count, entry, is_first=False)

    def _suggestions(self, context: Context, count: int, memory: Memory) -> Iterator[Suggestion]:
        passed_over, demoted = [], []
        is_first = True
        for candidate in self._candidates(context, count, memory):
            suggestion = self.written(context, candidate)
            # A word typed in full saves no key, but the top word must not run away from a Tab.
            if suggestion.text == context.prefix and not is_first:
                continue
            if candidate.word in memory.passed:
                passed_over.append(suggestion)
            elif is_first and self.filters.withheld.demotes(candidate.word, context.folded_prefix):
                demoted.append(suggestion)
            else:
                is_first = is_first and suggestion.censored
                yield suggestion
                while demoted and not is_first:
                    yield demoted.pop(0)
        yield from demoted + passed_over

    def _candidates(self, context: Context, count: int, memory: Memory) -> Iterator[Candidate]:
        prefix, completions = context.folded_prefix, self.completions(context)
        wanted = count + len(memory.passed)
        ranked = self._allowed(self._merged(completions.best(wanted), prefix, wanted), prefix)
        # A correction would drop a last apostrophe, which may be a quotation mark.
        if self._rules.forgives and len(context.prefix) >= LEAST_FORGIVEN and prefix[-1] != "'":
            exact = self._first(ranked, wanted + 1)
            least = max(least_worth_listing(exact), exact[-1].score if exact[wanted:] else 0)
            ranked = iter(forgiving(exact, self._corrections(context, wanted, exact, least)))
        if memory.taken_before and self.filters.allows(memory.taken_before, prefix):
            ranked = _led_by(self._unspelt(memory.taken_before), ranked)
        # The top word stays while the letters match it, whatever else they or a late answer say.
        leader = completions.of(memory.leader) if memory.leader else None
        if leader and self.filters.allows(leader.word, prefix):
            return _led_by(next(self._merged(iter([leader]), leader.word, 1)), ranked)
        return ranked

    def _corrections(
        self, context: Context, count: int, exact: list[Candidate], least: float
    ) -> list[Candidate]:
        prefix, completions = context.folded_prefix, self.completions(context)
        found = corrections(self._rules.model, self.mixture, prefix, begun=True, least=least)
        best = islice(takewhile(lambda each: each.score > least, found), 2 * count)
        likely = self._merged(
            iter(sorted(map(completions.in_case, best), reverse=True)), prefix, count
        )
        listed = {each.word for each in exact}
        others = (e for e in likely if not (e.word in listed or e.word.startswith(prefix)))
        return self._first(self._allowed(others, prefix), count)

    def _merged(
        self, candidates: Iterator[Candidate], prefix: str, count: int
    ) -> Iterator[Candidate]:
        return (
            self._respeller.merged(candidates, prefix, count + 1)
            if self._rules.forgives
            else candidates
        )

    def _unspelt(self, word: str) -> Candidate:
        """A word with the score that it has before any letter."""
        index = self._rules.model.vocabulary.id(word)
        return Candidate(float(self.mixture.at(slice(index, index + 1))[0]), word)

    def completions(self, context: Context) -> Completions:
        prefix = context.prefix
        if self._last is None or self._last[0] != prefix:
            # A sentence's first word, or a shouted one, has its capital for another reason.
            is_shouted = prefix.isupper() and (len(prefix) > 1 or self._is_shouting)
            is_telling = not (self._document.may_start_sentence or is_shouted)
            habits = self._habits if is_telling else None
            self._last = (
                prefix,
                Completions(self._rules.model.vocabulary, self.mixture, context, habits),
            )
        return self._last[1]

    def _first(self, candidates: Iterator[Candidate], count: int) -> list[Candidate]:
        """Up to `count` that are not censored, and the censored among them."""
        taken = []
        for candidate in candidates:
            taken.append(candidate)
            count -= not self.filters.censors(candidate.word)
            if not count:
                break
        return taken

    def _allowed(self, candidates: Iterable[Candidate], prefix: str) -> Iterator[Candidate]:
        return (each for each in candidates if self.filters.allows(each.word, prefix))

    def written(self, context: Context, candidate: Candidate) -> Suggestion:
        score, word, typed, shared = candidate
        document, prefix, form = self._document, context.prefix, self.form(word)
        before, upper = context.passage.before, self._rules.model.language.upper
        is_attached = bool(prefix and before[-1:].strip())
        capital = self._rules.policy.sentence_capitals and document.starts_sentence
        capital = capital and not (document.bare or (is_attached and before[-1] == "."))
        if self._is_shouting and prefix == prefix.upper():
            form = upper(form)
        elif is_attached and is_address(before):
            form = word
        if "'" in form and "'" not in prefix:
            form = form.replace("'", document.apostrophe)
        return Suggestion(
            *(word, as_typed(form, prefix, capital, upper), len(prefix), score, typed),
            censored=self.filters.censors(word),
            is_correction=not word.startswith(context.folded_prefix),
            shared=shared,
        )

    @cached_property
    def _is_shouting(self) -> bool:
        """Whether the writing is all in capitals, and not only an acronym or two."""
        usual, words = self._rules.model.vocabulary.usual_form, self._document.capitals_before
        is_unknown = self._rules.model.lexicon.is_unknown
        return any(
            w[1:] and usual(w).islower() and not is_unknown(w) for w in map(str.lower, words)
        )


def _led_by(leader: Candidate, others: Iterable[Candidate]) -> Iterator[Candidate]:
    return chain([leader], (each for each in others if each.word != leader.word))
