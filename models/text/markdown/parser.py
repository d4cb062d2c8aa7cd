"""markdown-it-py, set up for Foreword. It is slow to import, so import this at first use."""

import re
from collections.abc import Callable

from markdown_it import MarkdownIt, rules_block, rules_inline
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from models.text.markdown.fences import is_closing, is_decoration
from models.text.markdown.parts import Kind, Part

DEEPEST = 100  # levels of nesting, of which a list takes two; Python's stack allows little more
_ENDED_BY_FENCE = ["paragraph", "reference", "blockquote", "list"]  # as in the library
_TEX_QUOTATION = re.compile(r"``(?!\s)[^`]*?[^\s`=(\[]''(?!`)")

InlineRule = Callable[[StateInline, bool], bool]


class _Parser(MarkdownIt):
    """Takes every link as it is written, since nothing is rendered."""

    def validateLink(self, url: str) -> bool:
        return True

    def normalizeLink(self, url: str) -> str:
        return url


def block_tokens(text: str) -> list[Token]:
    """The library's tokens for the blocks of a text. Their contents are not parsed."""
    return _PARSER.parse(text)


def inline_parts(text: str) -> list[Part]:
    """The spans of code, link targets and tags in the text of one block, in order."""
    parts: list[Part] = []
    _PARSER.inline.parse(text, _PARSER, {"text": text, "parts": parts}, [])
    return parts


def _fence(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """The library's rule, but for decorations, and for code that lacks its list item's indent."""
    if not rules_block.fence(state, first, end, True):
        return False
    start = state.bMarks[first] + state.tShift[first]
    if is_decoration(state.src, start):
        return False
    if state.blkIndent and not silent:
        _indent_code(state, range(first + 1, end), _line_text(state, first))
    return rules_block.fence(state, first, end, silent)


def _indent_code(state: StateBlock, lines: range, opening: str) -> None:
    """Count the lines up to a closing fence as indented, so that they stay in their list item."""
    marks = opening.removesuffix(opening.lstrip(opening[0]))
    for line in lines:
        if state.sCount[line] < 0:  # the library's sign for a line that has left a quotation
            return
        state.sCount[line] = max(state.sCount[line], state.blkIndent)
        if is_closing(_line_text(state, line), marks) and not state.is_code_block(line):
            return


def _line_text(state: StateBlock, line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]


def _code_span(state: StateInline, silent: bool) -> bool:
    """The library's rule, but for TeX's quotations."""
    if _TEX_QUOTATION.match(state.src, state.pos, state.posMax):
        state.pos += len("``")
        return True
    return rules_inline.backtick(state, silent)


def _noting(rule: InlineRule, kind: Kind) -> InlineRule:
    """Make a rule note where it matched, since the library's inline tokens have no offsets."""

    def noting_rule(state: StateInline, silent: bool) -> bool:
        start = state.pos
        if not rule(state, silent):
            return False
        is_lone_mark = not state.src[start : state.pos].strip("`")
        is_in_image = state.src is not state.env["text"]  # its description is parsed apart
        if not (silent or is_lone_mark or is_in_image):
            if kind is Kind.LINK_TARGET:
                bracket = state.src.index("[", start)
                start = _PARSER.helpers.parseLinkLabel(state, bracket) + 1
            state.env["parts"].append(Part(kind, start, state.pos))
        return True

    return noting_rule


def _make_parser() -> MarkdownIt:
    parser = _Parser("commonmark", {"maxNesting": DEEPEST, "inline_definitions": True})
    parser.enable("table")
    parser.disable(["html_block", "inline", "text_join", "emphasis", "entity"])
    blocks, inline = parser.block.ruler, parser.inline.ruler
    blocks.at("fence", _fence, {"alt": _ENDED_BY_FENCE})
    inline.at("backticks", _noting(_code_span, Kind.CODE_SPAN))
    inline.at("link", _noting(rules_inline.link, Kind.LINK_TARGET))
    inline.at("image", _noting(rules_inline.image, Kind.LINK_TARGET))
    inline.at("autolink", _noting(rules_inline.autolink, Kind.TAG))
    inline.at("html_inline", _noting(rules_inline.html_inline, Kind.TAG))
    # A ruler lists its rules at first use, and another thread could see half of that list.
    parser.parse("a")
    inline.getRules("")
    parser.inline.ruler2.getRules("")
    return parser


_PARSER = _make_parser()
