"""Reading tagged documents into the tokens that Foreword itself would see."""

from collections.abc import Iterator
from dataclasses import dataclass

from models.errors import ForewordError
from models.styles.pieces import CLITICS, whole_host
from models.text.corpus import CorpusFile, read_records
from models.text.tokenizer import Tokenizer
from models.text.tokens import END, NUMBER, PAUSE, fold, is_word

MARKER_TAGS = {END: ".", PAUSE: ",", NUMBER: "CD"}
PENN_TAGS = """CC CD DT EX FW IN JJ JJR JJS MD NN NNP NNPS NNS PDT POS PRP PRP$ RB RBR RBS RP
               TO UH VB VBD VBG VBN VBP VBZ WDT WP WP$ WRB"""
TAGS = (".", ",", "X", *PENN_TAGS.split())  # X stands for any other tag on a word
TAG_IDS = {tag: index for index, tag in enumerate(TAGS)}

TaggedSentence = list[tuple[str, int]]  # token and tag id


@dataclass(frozen=True)
class TaggedDocument:
    """Training text, with a part of speech for each token."""

    style: str
    sentences: list[TaggedSentence]


def read_tagged(file: CorpusFile, tokenizer: Tokenizer) -> Iterator[TaggedDocument]:
    """Read the documents of a JSON Lines file whose sentences are [word, tag] pairs."""
    for record in read_records(file, "sentences", list):
        try:
            sentences = [list(_tokens(pairs, tokenizer)) for pairs in record["sentences"]]
        except (TypeError, ValueError, AttributeError) as error:
            raise ForewordError(f"{file.path}: a sentence is not [word, tag] pairs") from error
        style = " ".join(str(record.get("style") or file.source).split())
        yield TaggedDocument(style, [sentence for sentence in sentences if sentence])


def _tokens(pairs: list[list[str]], tokenizer: Tokenizer) -> Iterator[tuple[str, int]]:
    following = [fold(word) for word, _ in pairs[1:]]
    for (word, tag), after in zip(pairs, [*following, ""], strict=False):
        tag = "TO" if fold(word) == "to" else tag  # as in Penn; some corpora have IN
        if fold(word) in CLITICS:
            yield fold(word), TAG_IDS.get(tag, TAG_IDS["X"])
            continue
        for token in tokenizer.chunk_tokens(whole_host(word) if after == "n't" else word):
            if is_word(token):
                yield token, TAG_IDS[tag if tag in TAG_IDS and tag[0].isalpha() else "X"]
            elif token in (PAUSE, NUMBER):
                yield token, TAG_IDS[MARKER_TAGS[token]]
