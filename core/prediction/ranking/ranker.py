"""The list for one word, as its letters are typed."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice, takewhile
from operator import attrgetter
from typing import TypeVar

import regex

from core.learning.store import WordStore
from core.prediction.mixing.mixture import Mixture
from core.prediction.ranking.case_habits import CaseHabits
from core.prediction.ranking.completions import Candidate, Completions
from core.prediction.ranking.corrections import (
    LEAST_FORGIVEN,
    corrections,
    forgiving,
    least_worth_listing,
)
from core.prediction.ranking.filters import Filters
from core.prediction.ranking.forms import Forms
from core.prediction.ranking.own_entries import (
    placed,
    with_added_word,
    with_compound,
    with_double_names,
    with_expansion,
    with_name,
)
from core.prediction.ranking.remembered import with_entries
from core.prediction.ranking.respelling import Respeller
from core.prediction.ranking.rules import Rules
from core.prediction.ranking.shown import LastList
from core.reading.context import Context, Passage
from core.reading.surroundings import Surroundings
from core.remembering.names import name_to_greet
from core.suggestion import Doubt, Suggestion
from models.text.tokens import LETTERS, LONGEST_WORD, fold

ENDINGS = 500  # words with the same first letters, among which a word's other forms are sought
JOINED_SHARE = 0.003  # of the score of two words apart, for them to be offered as one
ALWAYS_CAPITAL = 0.95  # of its uses, for a word to be only a noun or a name
_WORD_AND_SPACE = regex.compile(rf"(?<!\S)({LETTERS}) \Z")

Item = TypeVar("Item")


class Ranker:
    """Turns one mixture's scores into lists: completions and corrections, filtered and written."""

    def __init__(
        self, rules: Rules, surroundings: Surroundings, mixture: Mixture, store: WordStore | None
    ) -> None:
        self._rules, self._model, self._surroundings = rules, rules.model, surroundings
        self.mixture = mixture
        self._habits = None
        if rules.aids.case:
            self._habits = CaseHabits(rules.model, surroundings, mixture, store, rules.lists)
        self.filters = Filters(rules, surroundings, mixture, self._habits)
        self.forms = Forms(rules, surroundings, self.filters, self._habits)
        self._respeller = Respeller(rules, surroundings, mixture, self.filters)
        self._completions: dict[str, Completions] = {}  # by prefix
        self._greeted: str | None = None

    def rank(self, context: Context, count: int, last: LastList) -> list[Suggestion]:
        """The best `count` suggestions, with any censored words in their places besides."""
        if not count or context.is_inside_word:
            return []
        ranked = []
        if context.predictable:
            ranked = _first(self._suggestions(context, count, last), count, attrgetter("censored"))
        rules, filters = self._rules, self.filters
        ranked = self._with_joined_word(ranked, count, context)
        ranked = self._with_lower_case(ranked, count, context)
        ranked = with_compound(ranked, count, context, self._novel, filters, self.forms)
        if names := rules.lists.double_names:
            ranked = with_double_names(ranked, names, self.forms, self._model.lexicon)
        if rules.lists.added:
            ranked = with_added_word(ranked, count, context, rules.lists.added_index, filters)
        if name := self._name_to_greet(context.passage):
            ranked = with_name(ranked, count, context, name, filters)
        if rules.entries:
            ranked = with_entries(ranked, count, context, rules, self._surroundings)
        if rules.short_names:
            ranked = with_expansion(ranked, count, context, rules.abbreviations)
        return ranked

    def endings(self, context: Context, count: int) -> list[Suggestion]:
        """The other forms of a whole word, and then the words that go on from it."""
        word, stem = context.folded_prefix, self._model.language.stem
        start = stem(word)[: max(len(stem(word)) - 1, 2)]
        begun = replace(context, prefix=start)
        pool = Completions(self._model.vocabulary, self.mixture, begun, None, self._novel(start))
        others = [each for each in islice(pool.best(ENDINGS), ENDINGS) if each.word != word]
        forms = [each for each in others if stem(each.word) == stem(word)]
        longer = (each for each in others if each.word.startswith(word) and each not in forms)
        ranked = self._best(self._allowed(chain(forms, longer), word), count)
        return [replace(self.forms.suggestion(context, e), is_correction=False) for e in ranked]

    def replacements(self, context: Context, count: int, doubt: Doubt) -> list[Suggestion]:
        """A doubt's replacements, in the check's order, with the scores that they have here."""
        return [
            Suggestion(
                word=fold(text),
                text=text,
                replaces=len(doubt.written),
                score=self._respeller.score(fold(text)) * likelihood,
                typed=likelihood,
                is_correction=True,
            )
            for text, likelihood in doubt.replacements[:count]
        ]

    def completions(self, context: Context) -> Completions:
        """The scores of the words that start with the letters typed."""
        prefix = context.prefix
        if prefix not in self._completions:
            habits = self._habits if prefix and self._is_case_telling(prefix) else None
            self._completions[prefix] = Completions(
                self._model.vocabulary,
                self.mixture,
                context,
                habits,
                self._novel(context.folded_prefix),
            )
        return self._completions[prefix]

    def _novel(self, prefix: str) -> dict[str, float]:
        """The scores of the words with a prefix that the model lacks."""
        novel = self.mixture.novel(prefix)
        care = self._model.care_words.starting(prefix) if self._rules.aids.is_mixture else None
        return care | novel if care else novel

    def _name_to_greet(self, passage: Passage) -> str:
        if self._greeted is None:  # it is the same for every letter of the word
            self._greeted = name_to_greet(passage.before, passage.after, self._model.language.code)
        return self._greeted

    def _is_case_telling(self, prefix: str) -> bool:
        """A sentence's first word, or a shouted one, has its capital for another reason."""
        is_shouted = prefix.isupper() and (len(prefix) > 1 or self.forms.is_shouting)
        return not (is_shouted or self._surroundings.may_start_sentence)

    def _suggestions(self, context: Context, count: int, last: LastList) -> Iterator[Suggestion]:
        passed_over, demoted = [], []
        is_first = True
        for candidate in self._candidates(context, count, last):
            suggestion = self.forms.suggestion(context, candidate)
            # A word typed in full saves no key, but the top word must not run away from a Tab.
            if suggestion.text == context.prefix and not is_first:
                continue
            if candidate.word in last.passed:
                passed_over.append(suggestion)
            elif is_first and not self.filters.may_lead(candidate.word, context.folded_prefix):
                demoted.append(suggestion)
            else:
                is_first = is_first and suggestion.censored
                yield suggestion
                while demoted and not is_first:
                    yield demoted.pop(0)
        yield from demoted + passed_over

    def _candidates(self, context: Context, count: int, last: LastList) -> Iterator[Candidate]:
        prefix, completions = context.folded_prefix, self.completions(context)
        wanted = count + len(last.passed)
        ranked = self._allowed(self._merged(completions.best(wanted), prefix, wanted), prefix)
        # A correction would drop a last apostrophe, which may be a quotation mark.
        is_correctable = len(context.prefix) >= LEAST_FORGIVEN and not prefix.endswith("'")
        is_kept_name = context.prefix[:1].isupper() and self._rules.is_kept_name(prefix)
        if self._rules.aids.spelling and is_correctable and not is_kept_name:
            exact = self._best(ranked, wanted + 1)
            least = max(least_worth_listing(exact), exact[-1].score if len(exact) > wanted else 0)
            ranked = iter(forgiving(exact, self._corrections(context, wanted, exact, least)))
        taken = "" if is_kept_name else last.correction_taken
        if taken and self.filters.allows(taken, prefix):
            score = self.mixture.score(self._model.vocabulary.id(taken))
            ranked = _led_by(Candidate(score, taken), ranked)
        # The top word stays while the letters match it, whatever else they or a late answer say.
        leader = completions.of(last.leader) if last.leader else None
        if leader and self.filters.allows(leader.word, prefix):
            return _led_by(next(self._merged(iter([leader]), leader.word, 1)), ranked)
        return ranked

    def _corrections(
        self, context: Context, count: int, exact: list[Candidate], least: float
    ) -> list[Candidate]:
        prefix, completions = context.folded_prefix, self.completions(context)
        found = corrections(self._model, self.mixture, prefix, begun=True, least=least)
        best = islice(takewhile(lambda each: each.score > least, found), 2 * count)
        in_case = sorted(map(completions.in_case, best), reverse=True)
        listed = {each.word for each in exact}
        others = (
            each
            for each in self._merged(iter(in_case), prefix, count)
            if not (each.word in listed or each.word.startswith(prefix))
        )
        return self._best(self._allowed(others, prefix), count)

    def _with_joined_word(
        self, ranked: list[Suggestion], count: int, context: Context
    ) -> list[Suggestion]:
        """Offer "sometimes" for "some times". It replaces two words, so it never comes first."""
        if not (self._rules.aids.spelling and len(context.prefix) > 1 and ranked and count > 1):
            return ranked
        first = _WORD_AND_SPACE.search(context.passage.before[-LONGEST_WORD:])
        joined = first and self._model.corrector.joined(fold(first[1]), context.folded_prefix)
        if not (first and joined):
            return ranked
        apart = self.completions(context).of(context.folded_prefix)
        if joined.score < JOINED_SHARE * (apart.score if apart else 0):
            return ranked
        if not self.filters.allows_unmasked(joined.word):
            return ranked
        entry = Suggestion(
            word=joined.word,
            text=self.forms.as_typed(joined.word, first[1]),
            replaces=len(first[0] + context.prefix),
            score=joined.score,
            typed=joined.typed,
            is_correction=True,
        )
        return placed(ranked, count, entry, is_first=False)

    def _with_lower_case(
        self, ranked: list[Suggestion], count: int, context: Context
    ) -> list[Suggestion]:
        """Where nouns have capitals, list "leben" too if small letters have brought "Leben"."""
        if not (self._model.language.gives_nouns_capitals and ranked and count > 1):
            return ranked
        top, vocabulary = ranked[0], self._model.vocabulary
        lower = top.text.lower()
        if lower in (top.text, context.prefix) or not context.prefix.islower() or top.censored:
            return ranked
        share = vocabulary.capital_shares.item(vocabulary.id(top.word)) / 255
        if share > ALWAYS_CAPITAL or self._surroundings.may_start_sentence:
            return ranked
        return placed(ranked, count, replace(top, text=lower), is_first=False)

    def _merged(self, found: Iterator[Candidate], prefix: str, count: int) -> Iterator[Candidate]:
        if not self._rules.aids.spelling:
            return found
        return self._respeller.merged(found, prefix, count + 1)

    def _best(self, candidates: Iterator[Candidate], count: int) -> list[Candidate]:
        return _first(candidates, count, lambda each: self.filters.censors(each.word))

    def _allowed(self, candidates: Iterable[Candidate], prefix: str) -> Iterator[Candidate]:
        return (each for each in candidates if self.filters.allows(each.word, prefix))


def _first(items: Iterable[Item], count: int, is_censored: Callable[[Item], bool]) -> list[Item]:
    """Up to `count` items that are not censored, and the censored ones among them."""
    taken = []
    for item in items:
        taken.append(item)
        if not is_censored(item):
            count -= 1
        if not count:
            break
    return taken


def _led_by(leader: Candidate, others: Iterable[Candidate]) -> Iterator[Candidate]:
    return chain([leader], (each for each in others if each.word != leader.word))
