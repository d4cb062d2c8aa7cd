"""Where the automatic space belongs among the marks that are typed after a taken word."""

import re

from core.editing.minus import MinusSigns
from models.model import Model
from models.text.lazy_patterns import lazy_re
from models.text.markdown.cursor import LINK_JOINT, is_in_code_span, looks_like_code

CLOSERS = ".,;:!?…)]}”»%。、，？！।؟،"  # stand against the word before them, and pass its space on
NO_BREAK = "\u00a0"
APOSTROPHES = "'’"
# Of files and hosts. Those that often start a sentence, such as "it" and "me", are left out.
ENDINGS = """
bak cfg com conf cpp css csv doc docx edu eml epub exe gif gov gz htm html ini io java jpeg jpg js
json jsonl log md mov mp3 mp4 net npy odt org pdf php png ppt pptx py rb rs rst rtf sql sqlite svg
tar tex toml ts tsv txt uk wav xls xlsx xml yaml yml zip"""

_ENDING = lazy_re(rf"(?:{'|'.join(ENDINGS.split())}|co\.)(?!(?<=\w)\w)")
_ADDRESS = lazy_re(r"(?:\w@|://|\bwww\.)\S*\Z")
_FACE = lazy_re(r"([.!?]*)([:;]-?(?:\)+|[(DP](?!\w)))(.*)", re.DOTALL)
_JOINER = lazy_re(r"--+|[-—–/@_]")
_OPTION = lazy_re(r"--\w|-\w\b")  # of a command
_DASHES = ("--", "—", "–")


def is_address(before: str) -> bool:
    """Whether a text ends inside a mail address or a URL."""
    return bool(_ADDRESS.search(before[-100:]))


def is_open(before: str, mark: str) -> bool:
    """Whether the last quotation mark or star of this kind in the paragraph opened something."""
    if mark == "`":
        return is_in_code_span(before)
    paragraph = re.split(r"\n\s*\n", before)[-1]
    kind = "['‘’]" if mark in APOSTROPHES else re.escape(mark)
    runs = list(re.finditer(rf"(?<!\w){kind}+|{kind}+(?!\w)", paragraph))
    if not runs:
        return False
    start, end = runs[-1].span()
    is_free = not start or paragraph[start - 1].isspace() or paragraph[start - 1] in '([{`—"*_'
    return is_free and bool(paragraph[end : end + 1].strip())


class PunctuationSpacer:
    """Spaces the marks that are typed after a taken word, as the model's language does."""

    def __init__(self, model: Model) -> None:
        language = model.language
        self._language = language
        self._minus_signs = MinusSigns(model)
        self.spaced_marks = language.facts["spaced_marks"]  # which take a space before them
        self._closers = CLOSERS + language.facts["closers"]

    def space(self, before: str, typed: str) -> str:
        """What was `typed` after the word that `before` ends in, with the spaces that it needs."""
        written = self._space(before, typed)
        if self.spaced_marks and not (is_address(before) or looks_like_code(before)):  # French
            written = re.sub(
                rf"(?<![\s;:!?])(?=[{self.spaced_marks}])|(?<=«)(?=\S)", NO_BREAK, written
            )
        return written

    def _space(self, before: str, typed: str) -> str:
        if face := _FACE.fullmatch(typed):
            written = f"{face[1]} {face[2]}"
            return written + self._space(before + written, face[3])
        end = 0
        while end < len(typed) and self.closes(before + typed[:end], typed[end], typed[end + 1 :]):
            end += 1
        closed, rest = typed[:end], typed[end:]
        is_contraction = re.match("['’]", rest) or closed.endswith(tuple(APOSTROPHES))
        if (
            not rest
            or rest[0].isspace()
            or (is_contraction and self._is_clitic(rest.lstrip(APOSTROPHES)))
        ):
            return typed
        if joiner := _JOINER.match(rest):
            return closed + self._space_joiner(before, closed, joiner[0], rest[joiner.end() :])
        if closed == "." and rest[0].isdigit() and self._leads_on(before):
            return f" {typed}"
        return typed if _is_one_word(before, closed, rest) else f"{closed} {rest}"

    def closes(self, before: str, mark: str, following: str) -> bool:
        """Whether a mark between two texts stands against the first, as a full stop does."""
        if mark in APOSTROPHES:
            is_plural = before.endswith(self._language.plural) and not self._leads_on(before)
            return mark == "’" or not following[:1].isalnum() or is_plural or is_open(before, mark)
        if mark == "*" and before.endswith(mark):
            return True  # only a closing star is followed so far
        if mark in '"*`':
            return is_open(before, mark) or (mark == '"' and following[:1].isspace())
        return mark in self._closers

    def _space_joiner(self, before: str, closed: str, joiner: str, rest: str) -> str:
        is_dash = joiner in _DASHES
        if rest and joiner == "/" and self.closes(before + closed + joiner, rest[0], rest[1:]):
            rest = self._space(before + closed + joiner, rest)
        if _OPTION.match(joiner + rest) and looks_like_code(before + closed):
            return f" {joiner}{rest}"
        if is_dash and _was_spaced(before, joiner):
            return f" {joiner}" + (f" {rest}" if rest[:1].strip() else rest)
        stands_alone = rest[:1] == " " and joiner != "_"
        is_minus = joiner == "-" and self._minus_signs.stands_between(before, rest)
        is_new = closed.endswith(tuple(",;:.!?")) and not is_dash and closed + joiner != ":/"
        return f" {joiner}{rest}" if stands_alone or is_minus or is_new else joiner + rest

    def _is_clitic(self, text: str) -> bool:
        """Whether letters are, or may yet be, what an apostrophe joins to a word."""
        letters = re.split(r"\W", text.lower())[0]
        clitics = self._language.clitics
        is_begun = letters == text.lower() and any(each.startswith(letters) for each in clitics)
        return is_begun or letters in clitics

    def _leads_on(self, before: str) -> bool:
        return re.split(r"\W", before[-20:].lower())[-1] in self._language.leading_words


def _is_one_word(before: str, closed: str, rest: str) -> bool:
    """Whether marks stand inside a name, a link or code, and so take no space."""
    is_code = looks_like_code(before + closed)
    if closed in (".", ")."):
        is_name = not rest[0].isupper() and rest[0].isalnum() and (is_code or is_address(before))
        return is_name or bool(_ENDING.match(rest))
    if closed in ("...", "…", ".."):
        return _was_spaced(before, closed) is False
    is_call = is_code and not closed and rest[0] == "("
    is_initials = not closed and rest[0] == "&" and before[-1:].isupper() and rest[1:2] != " "
    return is_call or is_initials or (closed[-1:] + rest).startswith((LINK_JOINT, "(s)"))


def _was_spaced(before: str, mark: str) -> bool | None:
    """Whether this mark had a space after it when last between two words; None if it never was."""
    uses = re.findall(rf"[^\W\d] ?{re.escape(mark)}( ?)(?=\w)", before)
    return bool(uses[-1]) if uses else None
