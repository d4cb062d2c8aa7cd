"""Fetching a checkpoint and preparing it once. This is the only code that uses the network."""

import shutil
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path

import numpy as np

from models.errors import ForewordError
from models.folder import building
from models.neural.checkpoint import Checkpoint, read_shape
from models.neural.graph import write_graph
from models.neural.pieces import Pieces
from models.vocabulary import Vocabulary


def install(source: str, target: Path, vocabulary: Vocabulary, say: Callable[[str], None]) -> None:
    """Prepare a local folder, or a model on the Hugging Face hub: whole, or not at all."""
    with building(target) as (writer, scratch):
        is_local = Path(source).is_dir()
        checkpoint = Checkpoint(
            Path(source) if is_local else _download(source, scratch / "hub", say)
        )
        say("Preparing it for this machine")
        try:
            pieces = Pieces(checkpoint.folder / "tokenizer.json")
        except ValueError as error:
            raise ForewordError(f"{source}: its tokenizer.json cannot be read") from error
        if pieces.texts[pieces.encode(" the")[0]][:1] != " ":
            raise ForewordError(f"{source}: its tokenizer is not of SmolLM2's kind (byte-level)")
        shutil.copyfile(checkpoint.folder / "tokenizer.json", writer.path / "tokenizer.json")
        write_graph(checkpoint, writer.path)
        writer.array(
            "embeddings", checkpoint.tensor("model.embed_tokens.weight").astype(np.float16)
        )
        writer.array("first_tokens", pieces.first_tokens(vocabulary))
        facts = {"source": source, "shape": asdict(checkpoint.shape), "words": vocabulary.checksum}
        writer.facts("neural", facts)


def _download(name: str, folder: Path, say: Callable[[str], None]) -> Path:
    import huggingface_hub as hub

    try:
        weights = [
            file
            for file in hub.list_repo_files(name)
            if file.endswith(".safetensors") and "/" not in file
        ]
        read_shape(Path(hub.hf_hub_download(name, "config.json", local_dir=folder)))
        files = ["tokenizer.json", *weights]
        size = sum(hub.get_hf_file_metadata(hub.hf_hub_url(name, file)).size or 0 for file in files)
        say(f"Downloading {name} from huggingface.co: {size / 1e6:,.0f} MB")
        for file in files:
            hub.hf_hub_download(name, file, local_dir=folder)
    except ForewordError:
        raise
    except Exception as error:  # the client's errors share no base, and change with its version
        cause = (str(error).strip() or type(error).__name__).splitlines()[0]
        raise ForewordError(f"{name} is no folder, and the hub did not give it: {cause}") from error
    return folder
