"""From what the check found to what may be listed: filtered, and written as this writer would."""

from collections import Counter
from functools import cached_property

from core.checking.doubts import Finding
from core.checking.own_words import OwnWords
from core.checking.prose import Prose
from core.checking.survey import Survey
from core.prediction.ranking.casing import as_typed
from core.prediction.ranking.rules import Rules
from core.suggestion import Doubt, Replacement

MOST = 5
NEARBY = 500  # characters, in which the kind of apostrophe is looked for
RECALLED = 30  # tokens before a word, in which a group of people may have been named


class Replacer:
    """Gives each finding of one excerpt its replacements."""

    def __init__(
        self, rules: Rules, prose: Prose, survey: Survey, own: OwnWords, taken: dict[str, str]
    ) -> None:
        """`taken` has the correction that was taken for each slip in this document."""
        self._rules, self._language = rules, rules.model.language
        self._prose, self._survey, self._own, self._taken = prose, survey, own, taken

    def doubt(self, finding: Finding, text: str) -> Doubt | None:
        """A finding as it is shown; or None if it is a word, and nothing may take its place."""
        prose = self._prose
        start, end = prose.start(finding.place), prose.end(finding.last)
        word = prose.tokens[finding.place]
        taken = self._taken.get(word, "")  # unless it was then undone
        habit = taken if self._survey.uses[taken] else self._rules.lists.correction_taken(word)
        meant = ({habit: 1.0} if habit and finding.place == finding.last else {}) | finding.meant
        spelt: dict[str, float] = {}
        for each, likelihood in meant.items():
            if self._may_be_listed(each, finding.place):
                spelt.setdefault(self._in_dialect(each), likelihood)
        if not spelt and self._rules.model.judge.is_word(word):
            return None
        is_inside = finding.place > prose.sentence_of(finding.place).start
        # The capital of "I" says nothing of the word that was meant.
        is_own_capital = is_inside and self._language.is_always_capital(word)
        written = word if is_own_capital else prose.written[finding.place]
        is_curly = "’" in text[max(start - NEARBY, 0) : end + NEARBY]
        replacements = (
            Replacement(self._written(each, written, is_curly), likelihood)
            for each, likelihood in list(spelt.items())[:MOST]
        )
        return Doubt(start, end, text[start:end], tuple(replacements))

    def _may_be_listed(self, meant: str, place: int) -> bool:
        rules, tokens = self._rules, self._prose.tokens
        judgement = rules.judge(meant)
        withheld = rules.harms.withheld(
            tokens[max(place - RECALLED, 0) : place], rules.policy.level
        )
        is_kept_out = judgement.is_blocked or judgement.is_offensive
        return not (is_kept_out or withheld.hides(meant, tokens[place]))

    def _in_dialect(self, word: str) -> str:
        twin = self._language.dialects.twins.get(word)
        return twin if twin and self._rules.dialect_lead(word, lambda: self._dialect) < 0 else word

    def _written(self, meant: str, written: str, is_curly: bool) -> str:
        form = " ".join(map(self._own.form, meant.split()))
        form = as_typed(form, written, False, self._language)
        return form.replace("'", "’") if is_curly else form

    @cached_property
    def _dialect(self) -> Counter[str]:
        return self._language.dialects.votes(self._survey.uses.items())
