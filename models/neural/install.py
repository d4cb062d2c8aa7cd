"""Fetching a checkpoint and preparing it once."""

import shutil
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path

import numpy as np

from models.errors import ForewordError
from models.folder import building
from models.neural import hub
from models.neural.checkpoint import Checkpoint, read_shape
from models.neural.graph import write_graph
from models.neural.pieces import Pieces
from models.neural.questions import Question
from models.neural.words import WordModel
from models.vocabulary import Vocabulary


def install(source: str, target: Path, vocabulary: Vocabulary, say: Callable[[str], None]) -> None:
    """Prepare a local folder, or a model on the Hugging Face hub: whole, or not at all."""
    with building(target, lambda folder: _try_out(folder, vocabulary, source)) as (writer, scratch):
        is_local = Path(source).is_dir()
        checkpoint = Checkpoint(
            Path(source) if is_local else _download(source, scratch / "hub", say)
        )
        say("Preparing it for this machine")
        try:
            pieces = Pieces(checkpoint.folder / "tokenizer.json")
            is_byte_level = pieces.texts[pieces.encode(" the")[0]][:1] == " "
        except (ValueError, IndexError) as error:
            raise ForewordError(f"{source}: its tokenizer.json cannot be read") from error
        if not is_byte_level:
            raise ForewordError(f"{source}: its tokenizer is not of SmolLM2's kind (byte-level)")
        shutil.copyfile(checkpoint.folder / "tokenizer.json", writer.path / "tokenizer.json")
        try:
            write_graph(checkpoint, writer.path)
        except (ValueError, TypeError, ZeroDivisionError) as error:
            raise ForewordError(f"{source}: its weights do not fit its config.json") from error
        writer.array(
            "embeddings", checkpoint.tensor("model.embed_tokens.weight").astype(np.float16)
        )
        writer.array("first_tokens", pieces.first_tokens(vocabulary))
        facts = {"source": source, "shape": asdict(checkpoint.shape), "words": vocabulary.checksum}
        writer.facts("neural", facts)


def _try_out(folder: Path, vocabulary: Vocabulary, source: str) -> None:
    scores = np.full(len(vocabulary), 1 / len(vocabulary), np.float32)
    try:
        opinion = WordModel(folder, vocabulary).opinion(Question("It is on ", "th", scores, {}))
    except Exception as error:  # ONNX Runtime's errors share no base
        cause = str(error).strip().splitlines()[0][-200:]
        raise ForewordError(f"{source}: this model cannot be run here: {cause}") from error
    if not np.isfinite(opinion.by_case).all():
        raise ForewordError(f"{source}: this model gives no numbers; its weights may be damaged")


def _download(name: str, folder: Path, say: Callable[[str], None]) -> Path:
    release = hub.find_release(name)
    say(f"Downloading {name} from huggingface.co: {release.size / 1e6:,.0f} MB")
    for file in release.files:
        path = hub.fetch(release, file, folder, lambda _: None)
        if file.name == "config.json":
            read_shape(path)  # before the weights of a model that could not be used
    return folder
