"""The first pass: tokenize the corpus once, into files that later passes read."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Literal, NamedTuple, TextIO

from models.text.corpus import Document
from models.text.tokenizer import Tokenizer
from models.text.tokens import END, fold
from models.training.scratch import Scratch

Granularity = Literal["medium", "fine", "coarse"]  # a topic is a label, a document or a source
HELD_FORMS = 1_000_000  # distinct spellings counted in memory between writes

# A source, whether in mid-sentence, and a spelling. Naming them would cost a call for every token.
_Form = tuple[int, bool, str]


class SpooledDocument(NamedTuple):
    """A document's folded tokens, with the numbers of its source, topic and style."""

    source: int
    topic: int
    style: int
    tokens: list[str]


class Spool:
    """Tokenizes a corpus into a file, and gives its documents back from there.

    It also fills the table `forms`: how often each source writes each word in each way.
    """

    def __init__(
        self,
        space: Scratch,
        documents: Iterable[Document],
        granularity: Granularity | None,
        tokenizer: Tokenizer,
    ) -> None:
        self._path = space.scratch / "tokens.txt"
        self.sources: dict[str, int] = {}
        self.labels: dict[str, int] = {}  # of topics; none where each document is one
        self.styles: dict[str, int] = {}
        count = 0
        forms_path = space.scratch / "forms.tsv"
        forms: Counter[_Form] = Counter()
        with (
            self._path.open("w", encoding="utf-8") as spool,
            forms_path.open("w", encoding="utf-8") as forms_file,
        ):
            for document in documents:
                tokens = tokenizer.tokenize(document.text + "\n\n")
                if len(tokens) == 1:
                    continue
                source = self.sources.setdefault(document.source, len(self.sources))
                topic = count
                count += 1
                if granularity in ("medium", "coarse"):
                    label = document.source
                    if granularity == "medium" and document.topic:
                        label = document.topic
                    label = " ".join(label.encode(errors="replace").decode().split())
                    topic = self.labels.setdefault(label, len(self.labels))
                style = self.styles.setdefault(document.style or "", len(self.styles))
                spool.write(f"{source} {topic} {style} {fold(' '.join(tokens))}\n")
                forms.update((source, last != END, form) for last, form in pairwise(tokens))
                if len(forms) > HELD_FORMS:
                    _write_forms(forms, forms_file)
            _write_forms(forms, forms_file)
        space.run(
            """CREATE TABLE forms AS FROM read_csv(?, delim = '\t', quote = '', header = false,
               auto_detect = false, columns = {source: 'INT', midsentence: 'BOOL',
               form: 'TEXT', word: 'TEXT', n: 'BIGINT'})""",
            str(forms_path),
        )

    def __iter__(self) -> Iterator[SpooledDocument]:
        with self._path.open(encoding="utf-8") as spool:
            for line in spool:
                source, topic, style, *tokens = line.split()
                yield SpooledDocument(int(source), int(topic), int(style), tokens)


def _write_forms(forms: Counter[_Form], file: TextIO) -> None:
    for (source, midsentence, form), count in forms.items():
        file.write(f"{source}\t{midsentence}\t{form}\t{fold(form)}\t{count}\n")
    forms.clear()
