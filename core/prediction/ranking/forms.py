"""From a folded candidate to the suggestion as it would be written at one place."""

from functools import cached_property

from core.editing.marks import is_address
from core.prediction.ranking.case_habits import CaseHabits
from core.prediction.ranking.casing import as_typed
from core.prediction.ranking.completions import Candidate
from core.prediction.ranking.filters import Filters
from core.prediction.ranking.rules import Rules
from core.reading.context import Context
from core.reading.surroundings import Surroundings
from core.suggestion import Suggestion


class Forms:
    """Gives words their capitals and apostrophes."""

    def __init__(
        self, rules: Rules, surroundings: Surroundings, filters: Filters, habits: CaseHabits | None
    ) -> None:
        self._model, self._surroundings, self._filters = rules.model, surroundings, filters
        self._language = rules.model.language
        self._habitual_form = habits.form if habits else rules.model.vocabulary.usual_form
        self._needs_capital = (
            rules.policy.sentence_capitals
            and surroundings.starts_sentence
            and not surroundings.bare
        )
        self._forms: dict[str, str] = {}

    def form(self, word: str) -> str:
        """How a folded word, or several, is written in mid-sentence."""
        if " " in word:
            return " ".join(map(self.form, word.split()))
        if word not in self._forms:
            form = self._habitual_form(word)
            is_name = self._filters.is_rude_name(word)
            self._forms[word] = self._language.capitalized(form) if is_name else form
        return self._forms[word]

    def as_typed(self, word: str, typed: str) -> str:
        """A word in mid-sentence, with the capitals of what was typed of it."""
        return as_typed(self.form(word), typed, False, self._language)

    def suggestion(self, context: Context, candidate: Candidate) -> Suggestion:
        """A candidate as it would replace the letters typed."""
        word, prefix, before = candidate.word, context.prefix, context.passage.before
        form = self.form(word)
        is_attached = bool(prefix and before[-1:].strip())
        if self.is_shouting and prefix == prefix.upper():
            form = self._language.upper(form)
        elif is_attached and is_address(before):
            form = word
        if "'" in form and "'" not in prefix:
            form = form.replace("'", self._surroundings.apostrophe)
        needs_capital = self._needs_capital and not (is_attached and before[-1] == ".")
        return Suggestion(
            word=word,
            text=as_typed(form, prefix, needs_capital, self._language),
            replaces=len(prefix),
            score=candidate.score,
            typed=candidate.typed,
            censored=self._filters.censors(word),
            is_correction=not word.startswith(context.folded_prefix),
            shared=candidate.shared,
        )

    @cached_property
    def is_shouting(self) -> bool:
        """Whether the writing is all in capitals, and not only an acronym or two."""
        vocabulary, lexicon = self._model.vocabulary, self._model.lexicon
        return any(
            len(word) > 1 and vocabulary.usual_form(word).islower() and not lexicon.is_unknown(word)
            for word in map(str.lower, self._surroundings.capitals_before)
        )
