"""Where a secret stands, given what introduces it: patterns over the roles in `shapes.py`.

Each finds a place for a secret, and hides it only if what stands there could be one.
"""

import re
from collections.abc import Iterator
from functools import cache

CUE_REACH = 20  # tokens

_PARTS = {
    "word": r'[^\n.?,:=|&ij"()]',
    "final": r'(?=["()]*[\n.?,|&])',  # not at the end of the text, where the writer may go on
    # A name, a noun or anything in quotes; not "too short" or "on the fridge".
    "value": r'f*(?:"(?P<quoted>[^"\n]{1,24})|(?P<bare>o*[xNX9Ss](?:,?[oxNX9SsLlq])*))',
    "strange": r"f*(?P<bare>[xN]*[X9][xNX9]*)",
    "nouns": r"f*(?P<bare>[xNX9]+)",
    # "for the bank", "that I use at work", "(upstairs)"
    "which": r'f*(?:[pcnd][^\n.?,:=|&ij]{0,8}|\([^\n)]{1,6}\))?"?',
    "soon": r"[^\n.?]{0,14}?(?:[\n.?]{1,3}[^\n.?]{0,6}?)??",  # in this sentence or the next
}
_PATTERNS = [
    pattern.format_map(_PARTS)
    for pattern in (
        # Password: anything at all
        r"^[*#]?{word}{{0,3}}[LM]{which}[:=]+(?P<bare>[^\n]{{1,40}})",
        # my password is X; the PIN for the card: X
        r"[LM]{which}(?:f*[ij]|[:=])[:=,]*\n{{0,2}}{value}",
        # the password for Sam's is, as ever, X
        r"[LM]{which}f*i{word}{{0,5}}[,:]{word}{{0,4}}?,?{strange}",
        r"L[^\n.?]{{0,24}}?i{strange}{final}",
        # login is sam / X
        r"L{which}[i:=]{word}{{1,2}}:{value}",
        # I changed the password to X
        r"r{word}{{0,4}}[Ll]{which}t{value}",
        # With the verb last, as in German: das Passwort auf X geändert
        r"L{which}t{nouns}r",
        # the password is dragonpassword
        r'L{which}[i:=]+"?(?P<bare>L){final}',
        # the key is X
        r'l{which}[i:=]+"?{strange}',
        r'l{which}[i:=]+"?{nouns}(?=[".\n])',
        # password X
        r'L"?{strange}',
        r'L"(?P<bare>[^"\n]{{1,24}})',
        r"^[*#]?[oxNXq]{{0,3}}L{nouns}(?=\.?\n)",
        # With no verb, as in Hungarian: a jelszavam X; X a jelszavam
        r"h{word}{{0,2}}L(?:h,?)?{nouns}(?=[.\n])",
        r"(?<![^\n.?*#]){nouns}h{word}{{0,2}}L(?=[.\n])",
        # I have a new password. It is X; Type X; What is it? X
        r"L{soon}(?:nf*i|j)[:]?{value}",
        r"[Lg]{soon}e:?{strange}",
        r"[Lg]{soon}e:?(?:{nouns}{final}|\"(?P<quoted>[^\"\n]{{1,24}}))",
        r"[Lg]{word}{{0,8}}\?\n*(?:{word}:)?{nouns}{final}",
        r"L{word}{{0,8}}[.\n]+{strange}{final}",
        # log in with X
        r"[gL]{word}{{0,4}}w{value}",
        # X is my password; X (wifi password); X - PIN
        r'(?<![doxNX9])(?P<bare>o*[xNX9][oxNX9]*)"?(?:f*[ia]f*[dN]|[:=(]d?){word}{{0,2}}L(?![oxX])',
        r'(?P<bare>[xN]*X)"?(?:f*[ia]f*d|[:=(]d?){word}{{0,2}}[Ll](?![oxX])',
        r"^\*?(?P<bare>X+)[oxN]{{0,2}}L(?=\.?\n)",
        # 12 Acacia Avenue
        r"(?P<bare>9,?(?:[oxNXlSs]{{1,3}}S|[oxc]?[NX][NXSs]{{0,2}}[Ss])(?:[,\n][NXs9]{{1,3}}{final})*)",
        r"(?<=[pti:])(?P<bare>9[ox]{{1,2}}s)",
    )
]

# A line that names secrets and gives none: "Passwords", "Seed phrase:", "| Site | PIN |".
_HEADING = re.compile(
    r"""[*\#]? (?: [doxNXqlLc]{0,3} (?:&[xNl]+)? [LM] (?:&[xNlLM]+|[xNl]|p[^\n.?:=]{1,4})?
                 | [doxN]{0,2} M [:(] [^\n.?:=X]{1,6}
                 | [doxN]{0,3} l (?=:) | [^\n]{1,12} [LM] (?:p[^\n.?:=]{1,4})? (?=:) ) :?
      | (?=.*[,|]) (?:[^,|.?]{0,3}[,|])* "?[oxN]?[LMl]f?"? (?:[,|][^,|.?]{0,3})*""",
    re.VERBOSE,
)
_SENTENCE_WORD = re.compile("[cinjdptaw&]")


@cache
def _compiled() -> list[re.Pattern[str]]:
    return [re.compile(pattern, re.MULTILINE) for pattern in _PATTERNS]


def introduced(roles: str) -> Iterator[tuple[int, int]]:
    """The spans of tokens that a label, a verb or a street introduces."""
    for pattern in _compiled():
        for found in pattern.finditer(roles):
            yield from (found.span(name) for name, part in found.groupdict().items() if part)


def suspects(roles: str) -> Iterator[int]:
    """Near talk of secrets, the nouns with no determiner, which ordinary nouns mostly have."""
    for found in re.finditer("d[ox]*|([xN]+)", roles):
        near = roles[max(found.start() - CUE_REACH, 0) : found.end() + CUE_REACH]
        if found.group(1) and re.search("[LMgq]", near):
            yield from range(*found.span())


def listed(roles: str) -> tuple[list[tuple[int, int]], tuple[int, int] | None]:
    """The spans of the items under a heading, and the heading still in force at the end."""
    spans: list[tuple[int, int]] = []
    heading: re.Match[str] | None = None
    has_items = False
    for line in re.finditer(r"^.*$", roles, re.MULTILINE):
        text, is_ended = line.group(), line.end() < len(roles)
        if not text:
            is_single = heading is not None and "M" not in heading.group()
            heading = None if is_single and has_items and is_ended else heading
        elif heading and (start := _item(text, heading.group())) is not None:
            has_items = has_items or not _HEADING.fullmatch(text)
            if len(_SENTENCE_WORD.findall(text, start)) < 2 or re.search("[,|]", heading.group()):
                spans.append((line.start() + start, line.end()))
        else:
            heading, has_items = line if is_ended and _HEADING.fullmatch(text) else None, False
    return spans, heading.span() if heading else None


def _item(line: str, heading: str) -> int | None:
    """Where a line's value starts, or None if it is no item, and so ends the list."""
    if re.search("[,|]", heading):
        return 0 if re.search("[,|]", line) else None
    if field := re.match(r"[*#]?[^:=|.?]{1,4}[:=|]", line):
        return field.end()
    if line[0] == "*":
        return 1
    return None if _SENTENCE_WORD.search(line) or (line[0] == "#" and "M" not in heading) else 0
