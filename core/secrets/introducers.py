r"""Where a secret stands, given what introduces it.

The patterns here do not read the text. `shapes.py` first turns each token into one character, its
role, so that the same patterns serve every language:

    My password is hunter2.
    d  L        i  X      .     which is "dLiX."

A pattern finds a place for a secret, and hides it only if what stands there could be one. These
roles come from the lists in a language's `secrets.toml`:

    L  a label: password, door code         d  a determiner: my, the
    M  a label of several: passwords        h  an article, where a language needs no "is"
    l  a weak label: key, code              n  a pronoun: it, new one
    g  a gate: unlock, log in               i  a copula: is, was
    q  a cue: username, router              j  a pronoun with its copula: it's
    r  a verb of change: set, changed       p  a preposition: for, of
    e  a verb of entering: type, try        t  to      a  as      w  with
    S  a street: Road, Avenue               &  a conjunction: and, but
    s  a weak street: Close, Way            f  a filler: now, still

All other words get theirs from the model:

    c  a common word                        N  a name, with a capital in mid-sentence
    o  a describing word: wrong             X  an unknown word, or letters among digits
    x  any other known word, mostly a noun  9  a number

A mark stands for its kind:

    .  a full stop or `!`    ?  a question mark    ,  a comma or `;`       :  a colon, dash or `/`
    =  an equals sign        "  any quote          ( )  any brackets       |  a bar or a tab
    *  a bullet              #  a heading's mark   \n  a line's end

So `[xNX9]` is anything that could be a secret, `[LM]` any sure label, and `[^\n.?]` any token
of the same sentence. What a pattern hides is its group `bare` or `quoted`.
"""

import re
from collections.abc import Iterator
from functools import cache

from models.text.lazy_patterns import lazy_re

CUE_REACH = 20  # tokens

# Pieces that the patterns name in braces. A count in a pattern therefore has its braces doubled.
_PARTS = {
    # A token that neither ends a clause nor leads to a value, as "is" or a colon does.
    "word": r'[^\n.?,:=|&ij"()]',
    # The clause ends here. The end of the text will not do, since the writer may go on.
    "final": r'(?=["()]*[\n.?,|&])',
    # A name, a noun or anything in quotes; not "too short" or "on the fridge".
    "value": r'f*(?:"(?P<quoted>[^"\n]{1,24})|(?P<bare>o*[xNX9Ss](?:,?[oxNX9SsLlq])*))',
    # Nouns or names, with an unknown word or a number among them: "blue hunter2".
    "strange": r"f*(?P<bare>[xN]*[X9][xNX9]*)",
    # Nouns, names, unknown words or numbers: "battery staple".
    "nouns": r"f*(?P<bare>[xNX9]+)",
    # Which secret it is, if that is said: "for the bank", "that I use at work", "(upstairs)".
    "which": r'f*(?:[pcnd][^\n.?,:=|&ij]{0,8}|\([^\n)]{1,6}\))?"?',
    # A few tokens, of this sentence and of the next.
    "soon": r"[^\n.?]{0,14}?(?:[\n.?]{1,3}[^\n.?]{0,6}?)??",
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
        # the password that we agreed on over lunch last week is hunter2.
        r"L[^\n.?]{{0,24}}?i{strange}{final}",
        # login is sam / X
        r"L{which}[i:=]{word}{{1,2}}:{value}",
        # I changed the password to X
        r"r{word}{{0,4}}[Ll]{which}t{value}",
        # With the verb last, as in German: das Passwort auf X geändert
        r"L{which}t{nouns}r",
        # the password is dragonpassword
        r'L{which}[i:=]+"?(?P<bare>L){final}',
        # the key is hunter2
        r'l{which}[i:=]+"?{strange}',
        # the key is walrus.
        r'l{which}[i:=]+"?{nouns}(?=[".\n])',
        # password hunter2
        r'L"?{strange}',
        # password "anything at all"
        r'L"(?P<bare>[^"\n]{{1,24}})',
        # A line of its own: bank password walrus
        r"^[*#]?[oxNXq]{{0,3}}L{nouns}(?=\.?\n)",
        # With no verb, as in Hungarian: a jelszavam X
        r"h{word}{{0,2}}L(?:h,?)?{nouns}(?=[.\n])",
        # X a jelszavam
        r"(?<![^\n.?*#]){nouns}h{word}{{0,2}}L(?=[.\n])",
        # I have a new password. It is X
        r"L{soon}(?:nf*i|j)[:]?{value}",
        # It needs a password. Type hunter2
        r"[Lg]{soon}e:?{strange}",
        # To log in, type walrus.
        r"[Lg]{soon}e:?(?:{nouns}{final}|\"(?P<quoted>[^\"\n]{{1,24}}))",
        # What is the password? Walrus.
        r"[Lg]{word}{{0,8}}\?\n*(?:{word}:)?{nouns}{final}",
        # Here is the password. hunter2.
        r"L{word}{{0,8}}[.\n]+{strange}{final}",
        # log in with X
        r"[gL]{word}{{0,4}}w{value}",
        # X is my password; X (wifi password); X - PIN
        r'(?<![doxNX9])(?P<bare>o*[xNX9][oxNX9]*)"?(?:f*[ia]f*[dN]|[:=(]d?){word}{{0,2}}L(?![oxX])',
        # hunter2 is the key
        r'(?P<bare>[xN]*X)"?(?:f*[ia]f*d|[:=(]d?){word}{{0,2}}[Ll](?![oxX])',
        # A line of its own: hunter2 bank password
        r"^\*?(?P<bare>X+)[oxN]{{0,2}}L(?=\.?\n)",
        # 12 Acacia Avenue
        r"(?P<bare>9,?(?:[oxNXlSs]{{1,3}}S|[oxc]?[NX][NXSs]{{0,2}}[Ss])(?:[,\n][NXs9]{{1,3}}{final})*)",
        # at 12 orchard way
        r"(?<=[pti:])(?P<bare>9[ox]{{1,2}}s)",
    )
]

# A line that names secrets and gives none. Its forms, in order: "My logins and PINs";
# "Passwords (work)"; "Door keys:" or "Here are the passwords:"; and a table's "| Site | PIN |".
_HEADING = lazy_re(
    r"""[*\#]? (?: [doxNXqlLc]{0,3} (?:&[xNl]+)? [LM] (?:&[xNlLM]+|[xNl]|p[^\n.?:=]{1,4})?
                 | [doxN]{0,2} M [:(] [^\n.?:=X]{1,6}
                 | [doxN]{0,3} l (?=:) | [^\n]{1,12} [LM] (?:p[^\n.?:=]{1,4})? (?=:) ) :?
      | (?=.*[,|]) (?:[^,|.?]{0,3}[,|])* "?[oxN]?[LMl]f?"? (?:[,|][^,|.?]{0,3})*""",
    re.VERBOSE,
)
# The small words that make a line a sentence, and not an item of a list.
_SENTENCE_WORD = lazy_re("[cinjdptaw&]")


@cache
def _compiled() -> list[re.Pattern[str]]:
    return [re.compile(pattern, re.MULTILINE) for pattern in _PATTERNS]


def introduced(roles: str) -> Iterator[tuple[int, int]]:
    """The spans of tokens that a label, a verb or a street introduces."""
    for pattern in _compiled():
        for found in pattern.finditer(roles):
            yield from (found.span(name) for name, part in found.groupdict().items() if part)


def suspects(roles: str) -> Iterator[int]:
    """The places of the nouns that have no determiner, near a label, a gate or a cue.

    An ordinary noun mostly has one.
    """
    for found in re.finditer("d[ox]*|([xN]+)", roles):  # the first branch uses up "the red door"
        near = roles[max(found.start() - CUE_REACH, 0) : found.end() + CUE_REACH]
        if found.group(1) and re.search("[LMgq]", near):
            yield from range(*found.span())


def listed(roles: str) -> tuple[list[tuple[int, int]], tuple[int, int] | None]:
    """The spans of the items under a heading, and the heading still in force at the end."""
    spans: list[tuple[int, int]] = []
    heading: re.Match[str] | None = None
    has_items = False
    for line in re.finditer(r"^.*$", roles, re.MULTILINE):
        text = line.group()
        is_ended = line.end() < len(roles)
        if not text:
            # A blank line ends the list, unless its heading speaks of several secrets.
            if heading and "M" not in heading.group() and has_items and is_ended:
                heading = None
        elif heading and (start := _item(text, heading.group())) is not None:
            has_items = has_items or not _HEADING.fullmatch(text)
            if len(_SENTENCE_WORD.findall(text, start)) < 2 or _is_table_row(heading.group()):
                spans.append((line.start() + start, line.end()))
        else:
            heading = line if is_ended and _HEADING.fullmatch(text) else None
            has_items = False
    return spans, heading.span() if heading else None


def _item(line: str, heading: str) -> int | None:
    """Where a line's value starts, or None if it is no item, and so ends the list."""
    if _is_table_row(heading):
        return 0 if _is_table_row(line) else None
    if field := re.match(r"[*#]?[^:=|.?]{1,4}[:=|]", line):  # a short name, as in "Bank: X"
        return field.end()
    if line[0] == "*":
        return 1
    return None if _SENTENCE_WORD.search(line) or (line[0] == "#" and "M" not in heading) else 0


def _is_table_row(line: str) -> bool:
    return "," in line or "|" in line
