"""Tells a mail's own words from those that it quotes.

A label or a verb alone proves nothing: "From: London" and "The doctor wrote:" are prose.
"""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

LONGEST_LINE = 300  # characters, of a line that introduces a quote
ATTRIBUTION_LINES = 3  # over which "On Monday, Sam wrote:" may be wrapped
HEADER_LINES = 16  # a long list of recipients is wrapped too
NAME_WORDS = 5

_QUOTE = re.compile(r">|\s+>(?:[ >]|$)")
_RULE = re.compile(r"\s*[-_]{5,}\s*$")
_TITLE = re.compile(r"\s*+-{2,}+([^-].*[^-])-{2,}\s*$")
_FIELD = re.compile(r"[\s*]*+([^\W\d_][^:：*]{0,24})\*?[:：]")
_ADDRESS = re.compile(r"\w@[\w-]+\.\w")
_BRACKETED_ADDRESS = re.compile(r"(?:<|\[mailto:)[^\s@<]+@")
_TIME = re.compile(r"(?<![\d.])\d\d?[:.h]\d\d(?!\.?\d)")
_DATE = re.compile(r"(?<!\d)(?:(?:19|20)\d\d|\d\d?[./-]\d\d?[./-]\d\d)(?!\d)")
_SENTENCE_ENDS = (".", "!", "?")


@dataclass(frozen=True)
class _Wording:
    wrote: re.Pattern[str]
    titles: frozenset[str]
    roles: dict[str, str]  # by label: "from", "sent" or "subject"


def own_words(text: str) -> str:
    """A message without its quotes, the lines that introduce them, and its signature."""
    lines = text.split("\n")
    own = []
    at = 0
    while at < len(lines) and not _starts_signature(lines, at):
        line = lines[at]
        if not line.strip() or _QUOTE.match(line) or _RULE.match(line):
            own.append("")
            at += 1
        elif end := _introduction_end(lines, at):
            # All the rest is quoted, unless ">" tells the quotes from the answers between them.
            if not _QUOTE.match(_next_text(lines, end)):
                break
            at = end
        else:
            own.append(line.strip())
            at += 1
    return "\n".join(own).strip()


def _starts_signature(lines: list[str], at: int) -> bool:
    """Its mark is "-- ". Without the space, which is often lost, a name must follow."""
    if lines[at].rstrip() != "--":
        return False
    following = _next_text(lines, at + 1).strip()
    is_name = len(following.split()) <= NAME_WORDS and not following.endswith(_SENTENCE_ENDS)
    return lines[at] != "--" or is_name


def _introduction_end(lines: list[str], at: int) -> int | None:
    """If a quote is introduced at this line, the line after that introduction."""
    if len(lines[at]) > LONGEST_LINE:
        return None
    title = _TITLE.match(lines[at])
    if title and title[1].strip().lower() in _wording().titles:
        return _headers_end(lines, at + 1) or at + 1
    return _headers_end(lines, at) or _attribution_end(lines, at)


def _headers_end(lines: list[str], at: int) -> int | None:
    """The end of a block such as Outlook's: From, Sent, To, Subject."""
    first = _label(lines[at]) if at < len(lines) else None
    if first is None:
        return None
    roles = _wording().roles
    is_sender = roles.get(first) == "from"
    if not (is_sender or _BRACKETED_ADDRESS.search(lines[at], 0, LONGEST_LINE)):
        return None
    end = at + 1
    while end < min(at + HEADER_LINES, len(lines)):
        # A program that writes each header as a paragraph leaves blank lines between them.
        is_gap = not lines[end].strip() and _label(_next_text(lines, end)) not in roles
        if is_gap or _QUOTE.match(lines[end]):
            break
        end += 1
    others = {label: line for line in lines[at + 1 : end] if (label := _label(line))}
    if is_sender:
        has_mail_label = any(roles.get(label) in ("sent", "subject") for label in others)
        is_headers = has_mail_label or bool(others and _ADDRESS.search(lines[at]))
    else:  # in a language that is not listed: the sender, the time, the recipient and the subject
        is_headers = len(others) >= 3 and any(map(_has_date_and_time, others.values()))
    return end if is_headers else None


def _attribution_end(lines: list[str], at: int) -> int | None:
    """The end of a line such as "On 1 May 2024 at 10:00, Sam wrote:", which may be wrapped."""
    said, end = lines[at].strip(), at + 1
    while not said.endswith((":", "：")):
        may_go_on = _DATE.search(said) and not said.endswith(_SENTENCE_ENDS)
        if not may_go_on or end == min(at + ATTRIBUTION_LINES, len(lines)):
            return None
        more = lines[end].strip()
        if not more or len(more) > LONGEST_LINE or _QUOTE.match(more) or _DATE.search(more):
            return None
        said, end = f"{said} {more}", end + 1
    has_verb = bool(_wording().wrote.search(said))
    is_stamped = _has_date_and_time(said)
    has_address = bool(_BRACKETED_ADDRESS.search(said))
    if _QUOTE.match(_next_text(lines, end)):
        is_attribution = has_verb or is_stamped or has_address
    else:
        is_attribution = [has_verb, is_stamped, has_address].count(True) >= 2
    return end if is_attribution else None


def _label(line: str) -> str | None:
    field = _FIELD.match(line)
    return field[1].strip().lower() if field else None


def _has_date_and_time(line: str) -> bool:
    return bool(_DATE.search(line) and _TIME.search(line))


def _next_text(lines: list[str], at: int) -> str:
    """The first line from `at` on that is not blank."""
    return next((lines[each] for each in range(at, len(lines)) if lines[each].strip()), "")


@cache
def _wording() -> _Wording:
    table = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    verbs = "|".join(map(re.escape, _entries(table["wrote"])))
    return _Wording(
        wrote=re.compile(rf"\b(?:{verbs})\b", re.IGNORECASE),
        titles=frozenset(_entries(table["titles"])),
        roles={label: role for role, each in table["labels"].items() for label in _entries(each)},
    )


def _entries(entries: str) -> list[str]:
    return [entry.strip() for entry in entries.split(",")]
