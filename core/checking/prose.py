"""The prose of a text as tokens, each word with its place: no code, address or secret."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cached_property

from core.checking.markup import Markup, covered, hidden_parts
from core.secrets.redaction import Redactor
from models.model import Model
from models.text.line_ends import Span
from models.text.tokens import END, MASK, WORD, fold, is_word, word_spans

LEAST_LEAD, LEAD_STEP = 4, 10  # words; leads start at few places, so that their reading is shared
TRAIL = NEIGHBOURS = 2  # words
BEFORE, AFTER = 110, 30  # characters around a word, for the large model
SHORTEST_SHOUTED = 5  # letters; a shorter word in capitals may be an acronym anywhere

# Options, paths, and dotted or joined names, which are code even where nothing marks them so.
_BARE_CODE = re.compile(
    r"(?<!\S)(?![A-Za-z]+[,.]?(?!\S))(?:[-@#/~$]\S+|\S{0,200}?(?:\w[_\\]\w|\w\.[a-z]|\w\()\S*)"
)
# A soft hyphen, as Unicode and LaTeX write it, and characters that have no width.
_UNSEEN = re.compile(r"[\xad\u200b\u2060\ufeff]|\\-")
_WITH_UNSEEN = re.compile(rf"\b[\w'’]++(?:(?:{_UNSEEN.pattern})\w[\w'’]*+)+")
_WHITE_SPACE = re.compile(r"\s+")
_CLOSING_MARK = re.compile(r"[^\w\s]*[.,?!]")


class Prose:
    """An excerpt that has been read. A `place` is the index of one of its tokens."""

    def __init__(
        self,
        model: Model,
        redactor: Redactor,
        text: str,
        excerpt: Span,
        markup: Markup,
        foreign: Sequence[Span] = (),
    ) -> None:
        """The `foreign` spans are in another language, and count from the excerpt's start."""
        self._model, self._source = model, text
        self._offset, last = excerpt
        parts = list(hidden_parts(markup, text, *excerpt))
        syntax = (part[:2] for part in parts if not part.is_code)
        shown = covered(text[self._offset : last], syntax, " ", self._offset)
        self._true_ends = {found.start(): found.end() for found in _with_unseen(shown)}
        shown = _WITH_UNSEEN.sub(_closed_up, shown) if self._true_ends else shown
        code = [(a - self._offset, b - self._offset) for a, b, is_code in parts if is_code]
        bare = list(_BARE_CODE.finditer(covered(shown, code, " ")))
        redacted = redactor.redact(shown + "\n")
        self._text = covered(
            redacted.text, [*code, *(found.span() for found in bare), *foreign], MASK
        )
        self._secrets = redacted.introduced
        # Other bare code may only be prose that lacks a space, as in "my freind.he came".
        names = [found[0] for found in bare if "_" in found[0]]
        marked = (shown[max(start, 0) : max(end, 0)] for start, end in code)
        self.code_words = frozenset(WORD.findall(fold(" ".join([*marked, *names]))))
        self.written = model.language.tokenizer.tokenize(self._text)
        self.tokens = list(map(fold, self.written))
        self.ids = tuple(map(model.vocabulary.id, self.tokens))
        self._spans = word_spans(self.written, self._text)
        self._ends = [place for place, token in enumerate(self.tokens) if token == END]

    @cached_property
    def places(self) -> list[int]:
        """Those of the words to check. Acronyms, secrets and what adjoins code are left out."""
        return [place for place in self._spans if self._is_checked(place)]

    def places_around(self, start: int, end: int) -> list[int]:
        """Those in a span of the whole text, and the neighbours that may explain one of them."""
        first, last = (bisect_left(self.places, each, key=self.start) for each in (start, end))
        return self.places[max(first - NEIGHBOURS, 0) : last + NEIGHBOURS]

    def start(self, place: int) -> int:
        """The offset of a word in the whole text."""
        return self._offset + self._spans[place][0]

    def end(self, place: int) -> int:
        """The offset after a word in the whole text."""
        start, end = self._spans[place]
        return self._offset + self._true_ends.get(start, end)

    def follows_closely(self, place: int) -> bool:
        """Whether only white space parts a word from the word before it."""
        if place not in self._spans or place - 1 not in self._spans:
            return False
        return self._source[self.end(place - 1) : self.start(place)].isspace()

    def compound_at(self, place: int) -> str:
        """A folded word with the next, if a hyphen joins them; or else nothing."""
        end = self._spans[place][1]
        is_joined = self._text[end : end + 1] == "-" and place + 1 in self._spans
        return "-".join(self.tokens[place : place + 2]) if is_joined else ""

    def has_capital(self, place: int) -> bool:
        """Whether a word starts with a capital, and is not all in capitals."""
        written = self.written[place]
        return written[0].isupper() and not written[1:].isupper()

    def is_name(self, place: int) -> bool:
        """Whether a word has a capital that neither its sentence's start nor a title explains."""
        is_inside = self.has_capital(place) and self.tokens[place - 1] != END
        return is_inside and not self._is_title(self.sentence_of(place))

    def sentence_of(self, place: int) -> range:
        """The places of a word's sentence."""
        index = bisect_right(self._ends, place)
        last = self._ends[index] if index < len(self._ends) else len(self.tokens)
        return range(self._ends[index - 1] + 1, last)

    def lead(self, place: int) -> str:
        """The text before a word in its sentence; of a long one, only the last part."""
        first = self.sentence_of(place).start
        first += max(place - first - LEAST_LEAD, 0) // LEAD_STEP * LEAD_STEP
        first = next(each for each in range(first, place + 1) if each in self._spans)
        return _WHITE_SPACE.sub(" ", self._text[self._spans[first][0] : self._spans[place][0]])

    def trail(self, place: int) -> str:
        """The text after a word, to the end of the next few words of its sentence."""
        later = range(place, min(place + TRAIL + 1, self.sentence_of(place).stop))
        last = max(each for each in later if each in self._spans)
        return _WHITE_SPACE.sub(" ", self._text[self._spans[place][1] : self._spans[last][1]])

    def around(self, place: int) -> tuple[str, str]:
        """Whole words on either side of one, whatever their sentences. An X stands for code."""
        start, end = self._spans[place]
        before, after = self._text[max(start - BEFORE, 0) : start], self._text[end : end + AFTER]
        before = before.partition(" ")[2] if start > BEFORE else before
        after = after.rpartition(" ")[0] if end + AFTER < len(self._text) else after.rstrip()
        return _tidied(before).lstrip(), _tidied(after).rstrip()

    def _is_checked(self, place: int) -> bool:
        (start, end), word = self._spans[place], self.tokens[place]
        if word in self._secrets or MASK in self._text[max(start - 1, 0) : end + 1]:
            return False
        return self.written[place][1:] == word[1:] or self._is_amid_capitals(place)

    def _is_amid_capitals(self, place: int) -> bool:
        """Whether a word in capitals is how the text is written, rather than an acronym."""
        sentence = self.sentence_of(place)
        near = self.written[max(place - 2, sentence.start) : min(place + 3, sentence.stop)]
        words = list(filter(is_word, near))
        is_long = len(self.written[place]) >= SHORTEST_SHOUTED
        return is_long and len(words) > 1 and all(map(str.isupper, words))

    def _is_title(self, sentence: range) -> bool:
        """Whether a sentence gives capitals to all but its small words, and has no final mark."""
        small_words = self._model.language.usage["small_in_titles"].split()
        for place in sentence:
            word = self.written[place]
            if place not in self._spans or not (word[0].isupper() or word in small_words):
                return False
        first = self.tokens[sentence.start]
        is_closed = _CLOSING_MARK.match(self._text, self._spans[sentence[-1]][1])
        return not is_closed and self._model.vocabulary.usual_form(first) == first


def _tidied(text: str) -> str:
    return re.sub(f"{MASK}+", "X", re.sub(r"[^\S\n]+", " ", text.replace("\r", "")))


def _with_unseen(text: str) -> list[re.Match[str]]:
    return list(_WITH_UNSEEN.finditer(text)) if _UNSEEN.search(text) else []


def _closed_up(word: re.Match[str]) -> str:
    """A word without its unseen characters, and with spaces after it to keep its length."""
    return _UNSEEN.sub("", word[0]).ljust(len(word[0]))
