"""Turning a user's text into counts for the store."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from core.secrets import Redacted, redact
from core.sources.evidence import ORDERS
from models.spelling.lexicon import Lexicon
from models.text.tokens import END, UNKNOWN, fold, is_word, tokenize

# Uses before a word reaches other documents.
KNOWN_NEEDS, UNKNOWN_NEEDS, TYPO_NEEDS = 1, 2, 8


@dataclass(frozen=True)
class Sentence:
    tokens: list[str]  # the whole document's
    start: int
    end: int
    digest: int  # of the sentence, the one before it, and how often the pair has come up


@dataclass
class Lesson:
    words: Counter[str] = field(default_factory=Counter)
    capitals: Counter[str] = field(default_factory=Counter)
    forms: dict[str, str] = field(default_factory=dict)
    ngrams: Counter[tuple[str, str]] = field(default_factory=Counter)
    digests: list[int] = field(default_factory=list)

    def add(self, history: Sequence[str], token: str, uses: int = 1) -> None:
        """Count a token after its history, which UNKNOWN cuts short. Negative uses take back."""
        if token == UNKNOWN:
            return
        word = fold(token)
        if is_word(token):
            self.words[word] += uses
            if token[1:] != word[1:] or (token != word and history[-1] != END):
                self.capitals[word] += uses
                self.forms[word] = token
        context = ""
        for earlier in reversed(history[1 - ORDERS :]):
            if earlier == UNKNOWN:
                break
            context = f"{fold(earlier)} {context}".rstrip()
            self.ngrams[context, word] += uses

    def add_sentence(self, sentence: Sentence) -> None:
        for place in range(sentence.start, sentence.end):
            self.add(sentence.tokens[max(place - ORDERS, 0) : place], sentence.tokens[place])

    def word_rows(self, lexicon: Lexicon) -> Iterator[tuple[str, str, int, int, int, bool]]:
        for word, uses in sorted(self.words.items()):
            novel = lexicon.is_unknown(word)
            needs = UNKNOWN_NEEDS if novel else KNOWN_NEEDS
            if lexicon.is_likely_typo(word, is_name=self.capitals[word] > 0):
                needs = TYPO_NEEDS
            yield word, self.forms.get(word, word), uses, self.capitals[word], needs, novel


def secret_words(redacted: Redacted, lexicon: Lexicon) -> set[str]:
    return set(filter(lexicon.is_unknown, redacted.introduced))


def learnable_tokens(text: str, secrets: set[str]) -> list[str]:
    """The tokens of redacted text, with UNKNOWN for a secret that turns up again elsewhere."""
    tokens = tokenize(text)
    return [UNKNOWN if fold(t).removesuffix("'s") in secrets else t for t in tokens]


def sentences_in(tokens: list[str]) -> Iterator[Sentence]:
    seen: Counter[str] = Counter()
    earlier = start = 1
    for end in (place + 1 for place, token in enumerate(tokens) if place and token == END):
        pair = fold(" ".join(tokens[earlier:end]))
        seen[pair] += 1
        digest = hashlib.blake2b(f"{seen[pair]} {pair}".encode(), digest_size=8).digest()
        yield Sentence(tokens, start, end, int.from_bytes(digest, signed=True))
        earlier, start = start, end


def sentences_of(text: str, lexicon: Lexicon) -> Iterator[Sentence]:
    """A whole document's sentences, without their secrets."""
    redacted = redact(text)
    return sentences_in(learnable_tokens(redacted.text + "\n\n", secret_words(redacted, lexicon)))
