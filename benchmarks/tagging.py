"""The tagger's accuracy and style identification, on tagged documents held out of training."""

import tempfile
from collections import Counter
from pathlib import Path

import click

from models.folder import ModelFolder, building
from models.model import Model
from models.styles.identification import StyleIdentifier
from models.styles.tables import StyleTables
from models.styles.tagged_text import TaggedDocument, read_tagged
from models.styles.tagger import Tagger
from models.text.corpus import find_files
from models.text.held_out import draw
from models.text.tokens import END, is_word
from models.training.styles import write_styles

FOLDS = 5
OPENING_WORDS = 100


def opening(document: TaggedDocument) -> list[str]:
    """The tokens of the first hundred words, or none if the document is shorter."""
    tokens = []
    words = 0
    for token in (t for sentence in document.sentences for t, _ in [*sentence, (END, 0)]):
        tokens.append(token)
        if is_word(token):
            words += 1
        if words == OPENING_WORDS:
            return tokens
    return []


@click.command(help=__doc__)
@click.argument("tagged", type=Path)
@click.option("--fold", default=0, help="Which fifth to hold out. Constants were tuned on 1.")
def main(tagged: Path, fold: int) -> None:
    model = Model()
    files = find_files([tagged])
    documents = [each for file in files for each in read_tagged(file, model.language.tokenizer)]
    is_test = [draw(repr(document.sentences[:2])) % FOLDS == fold for document in documents]
    training = [d for d, held_out in zip(documents, is_test, strict=True) if not held_out]
    vocabulary = model.vocabulary
    with tempfile.TemporaryDirectory() as scratch:
        with building(Path(scratch, "m")) as (writer, _):
            write_styles(writer, training, vocabulary.words, vocabulary.capital_shares)
        tables = StyleTables(ModelFolder(Path(scratch, "m")), vocabulary)
        tagger, identifier = Tagger(tables), StyleIdentifier(tables)
        right: Counter[tuple[bool, bool]] = Counter()  # by (is a word, is right)
        confusion: Counter[tuple[str, str]] = Counter()
        for document in (d for d, held_out in zip(documents, is_test, strict=True) if held_out):
            for sentence in document.sentences:
                tags = tagger.tag([*(token for token, _ in sentence), END])
                pairs = zip(tags, sentence, strict=False)  # the added END is not scored
                right.update((is_word(token), tag == true) for tag, (token, true) in pairs)
            if tokens := opening(document):
                found = tables.styles[identifier.weights(tagger.tag(tokens)).argmax()]
                confusion[document.style, found] += 1
    correct = right[True, True] + right[False, True]
    words = right[True, True] + right[True, False]
    print(f"Tagger: {correct / right.total():.1%} of {right.total():,} tokens", end=", ")
    print(f"{right[True, True] / words:.1%} of the words among them\n")
    print(f"| True style | {' | '.join(tables.styles)} |\n|---|{'---|' * len(tables.styles)}")
    rows = {true: [confusion[true, found] for found in tables.styles] for true in tables.styles}
    for true, counts in rows.items():
        print(f"| {true} | {' | '.join(map(str, counts))} |")
    total = confusion.total()
    print(f"\nStyle: {sum(confusion[s, s] for s in rows) / total:.1%} of {total} documents")
    print(f"Majority class: {max(map(sum, rows.values())) / total:.1%}")


if __name__ == "__main__":
    main()
