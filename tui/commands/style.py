"""`foreword style`."""

from pathlib import Path

import click
import numpy as np
from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from models.folder import Array
from models.model import Model
from models.text.corpus import read_texts
from tui.commands.encoding import encoding_option, say_skipped
from tui.commands.options import FILE, model_option
from tui.printable import printable


@click.command("style")
@click.argument("file", type=FILE)
@click.argument("other", required=False, type=FILE)
@encoding_option
@model_option
def command(file: Path, other: Path | None, encoding: str | None, model: Path | None) -> None:
    """Print a text's style weights and tag frequencies; for two, their ratios too."""
    opened = Model(model)
    tables = opened.styles
    if tables is None:
        raise opened.lacking("--tagged")
    tagger, identifier = opened.tagger, opened.style_identifier
    tokenizer = opened.language.tokenizer
    paths = [file, other] if other else [file]
    tags = [
        [
            tag
            for text in read_texts(path, encoding, say_skipped)
            for tag in tagger.tag(tokenizer.tokenize(text + "\n")[1:])
        ]
        for path in paths
    ]
    weights = np.stack([identifier.weights(each) for each in tags])
    rates = np.stack([np.bincount(each, minlength=len(tables.tags)) / len(each) for each in tags])
    console = Console()
    console.print(_table("Style", tables.styles, weights, paths, with_ratio=False))
    console.print(_table("Tag", tables.tags, rates, paths, with_ratio=other is not None))


def _table(
    title: str, names: list[str], shares: Array, paths: list[Path], *, with_ratio: bool
) -> Table:
    headers = [f"{printable(path.name)} %" for path in paths]
    if with_ratio:
        headers.append("Ratio")
    columns = (Column(Text(header), justify="right") for header in headers)
    table = Table(title, *columns, box=box.SIMPLE_HEAD)
    for index in np.argsort(-shares.sum(axis=0), kind="stable"):
        row = shares[:, index]
        if row.any():
            cells = [f"{100 * share:.1f}" for share in row]
            if with_ratio:
                cells.append(f"{row[0] / row[-1]:.2f}" if row[-1] else "–")
            table.add_row(Text(printable(names[index])), *cells)
    return table
