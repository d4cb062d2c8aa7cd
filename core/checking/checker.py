"""Whether another word would fit a place far better: "hospitle", or "there" for "their"."""

from collections.abc import Container, Iterator
from functools import lru_cache
from math import log
from typing import NamedTuple

from core.checking.prose import Tokens, Word, prose_words
from core.checking.rereading import Rereader
from core.secrets.redaction import Redactor
from models.model import Model
from models.ngrams.preceding import fit_before
from models.spelling.corrector import TINY, Correction
from models.text.sounds import unmarked
from models.text.tokens import fold

# By kind of word, the log odds above which it is marked. Set on held-out prose.
LEAST_ODDS = {"unusual": -0.8, "usual": 0.3}
HOPELESS = 0.01  # of a word's score; a correction with less is not worth the LSTM's time
ORDINARY_FIT = 3.0  # nats; a word that fits both its neighbours so well in all is not looked at
NAME_LIKENESS = 0.01  # the likelihood of a slip, below which a name is taken as one
FIT_POWER = 0.8


class Signs(NamedTuple):
    """What speaks for a word's being wrong, by the names of the fitted weights."""

    kind: str
    values: dict[str, float]


class Checker:
    def __init__(self, model: Model, redactor: Redactor) -> None:
        self._model, self._redactor, self._ngrams = model, redactor, model.kneser_ney
        self._reread = lru_cache(4000)(Rereader(model.lstm).preference) if model.lstm else None
        self._rival = lru_cache(maxsize=4000)(self._find_rival)

    def is_doubtful(self, word: Word, added: Container[str]) -> bool:
        is_added = self._model.language.owner(fold(word.written)) in added
        signs = None if is_added else self.signs(word)
        return signs is not None and self.odds(signs) > LEAST_ODDS[signs.kind]

    def words(self, text: str, start: int, end: int) -> Iterator[Word]:
        if not self._model.language.has_dictionary:
            return iter(())
        return prose_words(text, start, end, self._redactor, self._model.language.tokenizer)

    def odds(self, signs: Signs) -> float:
        weights = self._model.language.slips[f"{signs.kind} word in its place"]
        return sum(weights[name] * value for name, value in signs.values.items())

    def signs(self, word: Word) -> Signs | None:
        """None if there is no reason to look twice."""
        lexicon, folded = self._model.lexicon, fold(word.written)
        pairs = [(word.before[-1], folded), *((folded, token) for token in word.after[:1])]
        fits = [
            log((lexicon.chance_after(a, b) + TINY) / (lexicon.rate(b) + TINY)) for a, b in pairs
        ]
        is_real, form = lexicon.is_real(folded), self._model.vocabulary.usual_form(folded)
        lacks_capital = word.written.islower() and not form.islower()
        is_usual = is_real and not lexicon.is_unknown(folded) and not lacks_capital
        fits_well = is_usual and (min(fits) > 0.5 or sum(fits) > ORDINARY_FIT)
        if (
            fits_well
            or (word.is_name and (is_real or unmarked(folded) != folded.replace("'", "")))
            or (not folded[1:] and folded not in self._model.language.one_letter_words)
        ):
            return None
        own, rival = self._rival(word.before, folded, word.after)
        if rival is None or (word.is_name and rival.typed < NAME_LIKENESS):
            return None
        values = {
            "any word": 1,
            "log of the best correction's score": log(rival.score),
            "log of its likelihood": log(rival.typed),
            "log of its uses in the corpus": log(1 + lexicon.count(folded)),
            "letters": min(len(folded), 12),
        }
        if is_usual:
            if rival.score < HOPELESS * own:
                return None
            texts = (
                word.lead,
                word.written,
                self._model.vocabulary.usual_form(rival.word),
                word.trail,
            )
            values["the LSTM's preference"] = self._reread(*texts) if self._reread else 0
            return Signs("usual", values | {"log of its probability": log(own)})
        more = {"real": is_real, "a capital": word.is_name, "no capital": lacks_capital}
        return Signs(
            "unusual", values | more | {"its fit": max(*fits, 0), "repeated": word.uses > 1}
        )

    def _find_rival(
        self, before: Tokens, word: str, after: Tokens
    ) -> tuple[float, Correction | None]:
        """The word's own probability between its neighbours, and the best correction there."""
        model, ids = self._model, self._model.vocabulary.ids
        scores = self._ngrams.scores(ids(before))
        if after:
            scores *= fit_before(model.ngrams, ids(before)[-1], ids(after)) ** FIT_POWER
            scores /= scores.sum()
        twin = model.language.dialects.twins.get(word)
        found = (
            e for e in model.corrector.corrections(word, scores, begun=False) if e.word != twin
        )
        return scores.item(*ids([word])) + TINY, next(found, None)
