"""What must never be learnt or offered. Every source reads the text through `redact`."""

import re
from dataclasses import dataclass
from functools import lru_cache

from models.text.tokens import WORD, fold

HIDDEN = "•••"  # shown in place of a secret
REACH = 300  # characters of the text before that `redact` needs, to see what introduces a secret

_NAME = r"""\b(?: pass[ -]?(?:word|phrase|code|key)s? | passwd | pwd? | pins? | tokens? | secrets?
    | credentials? | otp | cvv | cvc | (?:pass|key|code|login|combination)(?=\s*[:=])
    | (?:api|access|private|licen[cs]e|product|ssh|wi-?fi|wpa|encryption|recovery)[ _-]?keys?
    | (?:access|door|alarm|security|recovery|backup|verification|unlock)[ ](?:code|answer)s?
    | (?:seed|recovery)[ ](?:phrase|words) | maiden[ ]name )\b"""
# To the end of the sentence, which a title's full stop, a wrapped line or "is:" does not reach.
_REST = r"""(?: [^\r\n.!?] | [.!?](?=\S) | (?-i:(?<=\b[A-Z])|(?<=Dr|Mr|Ms|St)|(?<=Mrs))\.
    | (?:(?<=[:=])|(?<=[:=][ ])|(?<=\bis)|(?<=\bto))\s+ | \r?\n(?=[ \t]*(?-i:[a-z])) ){0,240}+"""
_INTRODUCED = re.compile(
    rf"""(?: {_NAME} | (?<=_)(?:password|passwd|token|secret|key|pin)\b )
    (?P<secret> (?:[^\w.!?]|\b(?:is|was|are)\b)*+ {_REST}
        (?: [.!?\s]+ (?:it|that|(?:the[ ])?new[ ]one) (?:['’]s|[ ]is|[ ]was)\b {_REST}
          | [.!?\s]+ \S+ (?=[ \t]*(?:[\r\n]|\Z)) )? )""",  # or an answer of one word
    re.VERBOSE | re.IGNORECASE,
)
_NAMED_AFTERWARDS = re.compile(
    rf"\s(?:is|was|as|for)\s+(?:my|the|our|your|his|her|their|a)\s+(?:[\w-]+\s+){{0,2}}{_NAME}",
    re.VERBOSE | re.IGNORECASE,
)
_STREET = re.compile(
    r"""\d[a-zA-Z]?,?(?:[ ][A-Z][\w'’]*){1,3}[ ]
    (?:Street|St|Road|Rd|Avenue|Ave|Lane|Drive|Close|Court|Way|Place|Terrace|Boulevard|Blvd)\b""",
    re.VERBOSE,
)
_CLAUSE_BEFORE = re.compile(r"(?:[^\s]*[^\s.!?][ \t]+){0,5}\S+\Z")
_HINTS = ("pass", "pw", "pin", "token", "secret", "credential", "otp", "cv", "key", "code",
          "login", "combination", "security", "recovery", "seed", "maiden", "answer")  # fmt: skip

_EDGES = re.compile(r"""([(\["'“‘«*_`~¿¡-]*)(.*?)([)\]"'”’»*_`~.,;:!?…—–-]*)""", re.DOTALL)
_ORDINARY = re.compile(
    rf"""{WORD.pattern}(?:(?:--?|[—–…]|\.\.\.){WORD.pattern}){{0,2}}
       | (?:[^\W\d_]\.)+[^\W\d_] | \d+(?:s|st|nd|rd|th|am|pm)""",
    re.VERBOSE,
)
_CASE_FLIP = re.compile("[a-z][A-Z]")


@dataclass(frozen=True)
class Redacted:
    text: str  # as long as the original, with zeros in place of each secret
    introduced: frozenset[str]  # the folded words that something like "password" introduced


@lru_cache(maxsize=20_000)
def _screen(chunk: str, is_secret: bool) -> str:
    """Blank out a chunk that is a secret, or has digits or symbols among its letters."""
    edges = _EDGES.fullmatch(chunk) if len(chunk) < 200 else None
    opening, core, closing = edges.groups() if edges else ("", chunk, "")
    is_plain = _ORDINARY.fullmatch(core) and len(_CASE_FLIP.findall(core)) < 3
    if not is_secret and (is_plain or not any(map(str.isalpha, core))):
        return chunk
    return opening + "0" * len(core) + closing


def _secret_spans(text: str) -> list[tuple[int, int]]:
    lower = text.lower()
    spans = [found.span() for found in _STREET.finditer(text)]
    if not any(hint in lower for hint in _HINTS):  # far quicker than the patterns
        return spans
    spans += [found.span("secret") for found in _INTRODUCED.finditer(text)]
    for found in _NAMED_AFTERWARDS.finditer(text):
        if clause := _CLAUSE_BEFORE.search(text, max(found.start() - 100, 0), found.start()):
            spans.append(clause.span())
    return spans


def redact(text: str, before: str = "", after: str = "") -> Redacted:
    """Hide the secrets in `text`, which stands between `before` and `after`."""
    whole = before + text + after
    spans = [(a - len(before), b - len(before)) for a, b in _secret_spans(whole)]
    introduced: set[str] = set()

    def screen(chunk: re.Match[str]) -> str:
        start, end = chunk.span()
        is_secret = bool(spans) and any(a < end and start < b for a, b in spans)
        # "password:" keeps its own letters, though its secret starts at the colon.
        if is_secret and _is_only_a_name(chunk.group()):
            return chunk.group()
        if is_secret:
            introduced.update(map(fold, WORD.findall(chunk.group())))
        return _screen(chunk.group(), is_secret)

    return Redacted(re.sub(r"\S+", screen, text), frozenset(introduced))


def _is_only_a_name(chunk: str) -> bool:
    return bool(re.fullmatch(rf"\W*{_NAME}\W*", chunk, re.VERBOSE | re.IGNORECASE))
