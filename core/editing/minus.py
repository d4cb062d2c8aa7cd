"""Whether a hyphen before a number is its sign, as in "reached -40", or joins it: "top-10"."""

from models.model import Model
from models.text.lazy_patterns import lazy_regex
from models.text.tokens import LONGEST_WORD, WORD, fold

# The Penn tags of what a number is joined to: singular nouns, names, adjectives and oddments.
JOINING_TAGS = frozenset({"NN", "NNP", "JJ", "CD", "FW", "X"})
JOINING_SHARE = 0.6  # of a word's uses have those tags. "return" has 0.53, and "round" 0.84

_NUMBER = lazy_regex(r"\.?\d|\p{Currency_Symbol}")
_MEASURE = lazy_regex(r"\p{Currency_Symbol}|[\d.,]+°")
_FREE_WORD = lazy_regex(rf"(?<![\w'’/.@-]){WORD.pattern}\Z")
# A capital inside a sentence, or a word in capitals after one that is not: "in May", "I", "US".
_NAME = lazy_regex(r"[\p{Ll}\d,] \p{Lu}\w*\Z|(?<!\p{Lu} )\b\p{Lu}+\Z")


class MinusSigns:
    """Tells a minus sign from a hyphen, by the kind of word that stands before it."""

    def __init__(self, model: Model) -> None:
        language = model.language
        self._model = model
        self._leading_words = language.leading_words
        self._joining_words = frozenset(language.facts["joining_words"].split())

    def stands_between(self, before: str, after: str) -> bool:
        """Whether a hyphen that is typed between two texts is a minus sign."""
        ending = before[-LONGEST_WORD:]
        found = _FREE_WORD.search(ending)
        if not found or not _NUMBER.match(after):
            return False
        if _MEASURE.match(after):
            return True
        word = fold(found[0])
        if word in self._joining_words or _NAME.search(ending):
            return False
        return word in self._leading_words or not self._takes_number(found[0])

    def _takes_number(self, written: str) -> bool:
        """Whether a word is of the kind that makes a name with a number: "type-2", "Apollo-11"."""
        word = fold(written)
        lexicon = self._model.lexicon
        if lexicon.is_unknown(word):
            return True
        styles = self._model.styles
        if styles is None:  # with no parts of speech, only a capital tells of a name
            return not written.islower()
        shares = styles.tags_of(word)
        joining = sum(share for tag, share in shares.items() if styles.tags[tag] in JOINING_TAGS)
        return joining >= JOINING_SHARE
