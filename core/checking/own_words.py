"""What the check takes from the user: their record, and words of theirs that may be meant."""

from functools import cached_property

from core.checking.survey import Record, Survey
from core.learning.store import WordStore
from core.prediction.ranking.rules import Rules
from models.model import Model
from models.spelling.judge import Use

JUDGED = 60  # of the learnt words that the model lacks, the most used
OWN_RATE = 1e-5  # of each use of a word of the user's or the text's, as a share of all words
EDITS_FROM = (3, 6)  # letters, from which one edit and two are looked for
MOST_NEAR = 3
ALWAYS = 0.9 * 255  # of its uses have a capital, if a word needs one; "Appendix" does not


def users_record(model: Model, store: WordStore | None) -> Record:
    """How often the user has erred: the misspellings that were learnt, and those mended."""
    if store is None:
        return Record()
    words, mended, novel = store.spelling_record(JUDGED)
    kept = (uses for word, uses in novel if model.judge.verdict(word, Use()).is_misspelt)
    return Record(mended + sum(kept), words)


class OwnWords:
    """The names and terms of a text and of its writer, which the corrector does not search."""

    def __init__(self, rules: Rules, survey: Survey, store: WordStore | None) -> None:
        self._model, self._lists = rules.model, rules.lists
        self._survey, self._store = survey, store

    def near(self, word: str) -> dict[str, float]:
        """Those that are spelt nearly as a word is, each with a rate."""
        from rapidfuzz import distance, process  # no start needs it

        edits = sum(len(word) >= letters for letters in EDITS_FROM)
        learnt = dict(self._store.novel_words(word[0], 10**9)) if self._store else {}
        uses = learnt | self._uses
        found = process.extract(
            word, list(uses), scorer=distance.OSA.distance, score_cutoff=edits, limit=MOST_NEAR + 1
        )
        others = (each for each, _, _ in found if each != word and self._is_word(each))
        return {each: OWN_RATE * uses[each] for each in others}

    def form(self, word: str) -> str:
        """How a folded word is written in mid-sentence."""
        model = self._model
        if not model.lexicon.is_unknown(word):
            form, share = model.vocabulary.usual_form(word), model.vocabulary.capital_shares
            is_only_often = form[1:] == word[1:] and share[model.vocabulary.id(word)] < ALWAYS
            return model.judge.acronym_plural(word) or (word if is_only_often else form)
        return (
            self._lists.added.get(word)
            or self._survey.names.get(word)
            or (self._store and self._store.form(word))
            or model.judge.acronym_plural(word)
            or model.care_words.forms.get(word)
            or model.vocabulary.usual_form(word)
        )

    def _is_word(self, word: str) -> bool:
        if word in self._lists.added or word in self._lists.names:
            return True
        use = self._survey.use(word, has_capital=True)
        return not self._model.judge.verdict(word, use).is_misspelt

    @cached_property
    def _uses(self) -> dict[str, int]:
        lexicon = self._model.lexicon
        listed = [*self._model.care_words.forms, *self._lists.added, *self._lists.names]
        used = self._survey.uses.items()
        return dict.fromkeys(listed, 1) | {w: uses for w, uses in used if lexicon.is_unknown(w)}
