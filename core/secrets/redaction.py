"""Hiding secrets. Every source, and all that learns, reads text through a `Redactor`."""

import re
from collections.abc import Callable, Iterator
from functools import cache, cached_property, lru_cache, partial
from typing import NamedTuple

import regex

from core.secrets.foreign_cues import ForeignCues, OtherLanguage
from core.secrets.introducers import introduced, listed, suspects
from core.secrets.shapes import Shape, Shaper
from models.letters import customs_of
from models.model import Model
from models.text.lazy_patterns import lazy_re, lazy_regex
from models.text.tokens import COMPOUND, MASK, WORD, fold

HIDDEN = "•••"  # shown in place of a secret
REACH = 300  # characters before a text in which its introducer may stand
LOOK_AHEAD = 60  # and after it, for "is my password"
LIST_REACH = 3000  # and for a heading such as "Passwords"
# By role: of a label of several secrets, of one, and of the weaker hints.
_LABEL_REACH = {"M": LIST_REACH, "L": REACH} | dict.fromkeys("lkgq", LOOK_AHEAD)
LONGEST_CHUNK = 200  # characters without a space; more is data

_EDGES = lazy_re(r"""([(\["'“‘«*_`~¿¡-]*)(.*?)([)\]"'”’»*_`~.,;:!?…—–/-]*)""", re.DOTALL)
_ORDINARY = lazy_regex(
    rf"""{WORD.pattern}(?:(?:--?|[—–…]|\.\.\.){WORD.pattern}){{0,2}}
       | (?:[^\W\d_]\.)+[^\W\d_] | \d+(?:s|st|nd|rd|th|am|pm)""",
    regex.VERBOSE,
)
_JOINER = lazy_re(r"""[-_/—–…)("”“]+|\.\.\.""")
# Any run without white space, unless it is a plain word with perhaps a comma or a full stop.
_ODD_CHUNK = lazy_re(r"(?<!\S)(?![A-Za-z][a-z]{0,40}[,.]?(?!\S))\S+")
_SHORT_LINE = lazy_re(r"(?m)^.{1,40}$")
_BLANK_LINE = lazy_re(r"\n\s*\n")
_CASE_FLIP = lazy_re("[a-z][A-Z]")


class Redacted(NamedTuple):
    """A text with its secrets hidden, and what was found in it."""

    text: str  # as long as the original, with MASK for each character of a secret
    introduced: frozenset[str]  # the unknown words among the secrets, folded
    suspects: frozenset[int]  # the offsets of words that could be secrets, but are not hidden
    lead: str  # what to give as `before`, with the text that comes next
    has_heading: bool = False  # whether the lead carries that of a list of secrets


class Redactor:
    """Finds the secrets in a text, by their labels and by their look, and masks them."""

    def __init__(
        self, model: Model, others: Callable[[], tuple[OtherLanguage, ...]] = tuple
    ) -> None:
        """`others` gives the other languages that are installed at the time."""
        self._model, self._lexicon = model, model.lexicon
        self._others = others
        self._cues_of = lru_cache(maxsize=1)(partial(ForeignCues, own=model.lexicon))
        self._redactor_of = cache(Redactor)
        self._screened = lru_cache(maxsize=5000)(self._screen)

    def prepare(self) -> None:
        """Build the patterns ahead of time."""
        self.redact("My password is p4ss, and its PIN is 1234.")

    @cached_property
    def _shaper(self) -> Shaper:
        return Shaper(self._model)

    def redact(self, text: str, before: str = "", after: str = "") -> Redacted:
        """Hide the secrets in `text`, which stands between `before` and `after`."""
        found = self._redact(text, before, after)
        for other in self._called_for(before + text + after):
            found = _joined(found, other._redact(text, before, after))
        return found

    def has_label(self, text: str, start: int, end: int) -> bool:
        """Whether anything near a span, in any installed language, calls something a secret.

        No label reaches back from a later paragraph, or on past a letter's sign-off.
        """
        first, customs = max(start - LIST_REACH, 0), customs_of(self._model.language.code)
        for line in _SHORT_LINE.finditer(text, first, end + 1):
            if customs.is_sign_off(line[0]):
                first = line.start()
        after = _BLANK_LINE.split(text[end : end + LOOK_AHEAD])[0]
        near = text[first:end] + after + "\n"
        for redactor in [self, *self._called_for(near)]:
            shaper = redactor._shaper
            for token in shaper.shape(near).tokens if shaper.has_cue(near) else []:
                reach = _LABEL_REACH.get(token.role)
                if reach and first + token.end > start - reach:
                    return True
        return False

    def _called_for(self, text: str) -> list["Redactor"]:
        """The redactors of the other languages whose cues a text has."""
        cued = self._cues_of(self._others()).languages_in(text)
        return [self._redactor_of(each.open_model()) for each in cued]

    def _redact(self, text: str, before: str, after: str) -> Redacted:
        public = _ODD_CHUNK.sub(lambda chunk: self._screened(chunk[0]), text)
        whole, end = before + text + after, len(before) + len(text)
        if not self._shaper.has_cue(whole):
            return Redacted(public, frozenset(), frozenset(), whole[max(end - REACH, 0) : end])
        shape = self._shaper.shape(whole)
        letters, words = list(public), set[str]()
        for first, last in _secret_spans(shape):
            for token in shape.tokens[first:last]:
                start, stop = max(token.start, len(before)), min(token.end, end)
                if token.word and start < stop:
                    letters[start - len(before) : stop - len(before)] = MASK * (stop - start)
                    words.update(map(fold, WORD.findall(whole, start, stop)))
        for compound in COMPOUND.finditer(text):
            start, stop = compound.span()
            # Beside a label, an identifier is as likely to be the password.
            may_be_password = "_" in compound[0] and re.search("[LM]", shape.roles)
            if may_be_password or MASK in letters[start:stop]:
                letters[start:stop] = MASK * (stop - start)
                words.add(fold(compound[0]))
        read = sum(token.start < end for token in shape.tokens)
        lead = whole[max(end - REACH, 0) : end]
        if heading := listed(shape.roles[:read])[1]:
            start, stop = shape.tokens[heading[0]].start, shape.tokens[heading[1]].end
            # A list may be longer than the reach, so its heading is carried along.
            lead = whole[start:stop] + whole[max(whole.rfind("\n", 0, end) + 1, stop) : end]
        places = (place for roles in shape.readings for place in suspects(roles))
        offsets = (shape.tokens[place].start - len(before) for place in places)
        unknown = frozenset(filter(self._lexicon.is_unknown, words))
        lead = lead[-2 * REACH :]
        return Redacted("".join(letters), unknown, frozenset(offsets), lead, bool(heading))

    def _screen(self, chunk: str) -> str:
        """Blank out a chunk that has digits or symbols among its letters."""
        if chunk.isalpha() and chunk.islower() and len(chunk) < LONGEST_CHUNK:  # as most are
            return chunk
        edges = _EDGES.fullmatch(chunk) if len(chunk) < LONGEST_CHUNK else None
        opening, core, closing = edges.groups() if edges else ("", chunk, "")
        if not any(map(str.isalpha, core)) or (edges and self._is_language(core)):
            return chunk
        return opening + MASK * len(core) + closing

    def _is_language(self, core: str) -> bool:
        if len(_CASE_FLIP.findall(core)) >= 3:
            return False
        if "_" in core:  # a name, and perhaps the start of its call: load_settings(path
            core = core.removesuffix("(")
            if not COMPOUND.fullmatch(core.partition("(")[0]):
                return False
        return bool(_ORDINARY.fullmatch(core)) or all(  # and/or, 10-year, parse_config
            (part.isdecimal() and len(part) < 3) or not self._lexicon.is_unknown(fold(part))
            for part in _JOINER.split(core)
        )


def _secret_spans(shape: Shape) -> Iterator[tuple[int, int]]:
    """The spans of tokens that are secrets by either reading of a text."""
    for roles in shape.readings:
        yield from introduced(roles)
        yield from listed(roles)[0]


def _joined(own: Redacted, other: Redacted) -> Redacted:
    text = "".join(b if b == MASK else a for a, b in zip(own.text, other.text, strict=True))
    lead = own.lead if own.has_heading else other.lead
    words, places = own.introduced | other.introduced, own.suspects | other.suspects
    return Redacted(text, words, places, lead, own.has_heading or other.has_heading)
