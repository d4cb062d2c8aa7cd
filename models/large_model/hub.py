"""Finding a large model on the hub, and downloading its files."""

import json
import re
from collections.abc import Callable
from pathlib import Path
from urllib.parse import quote

from models.hub.download import ask_hub, fetch, file_address
from models.hub.files import HubFile, Release
from models.large_model.checkpoint import read_architecture
from models.large_model.releases import PINNED


def find_release(name: str) -> Release:
    """A pinned release, or else the hub's latest."""
    if name in PINNED:
        return PINNED[name]
    subject = f"{name} is no folder, and"
    with ask_hub(f"api/models/{quote(name)}", subject) as answer:
        facts = json.load(answer)
        revision = str(facts["sha"])
        names = [each["rfilename"] for each in facts["siblings"]]
    weights = [each for each in names if re.fullmatch(r"[\w.-]+\.safetensors", each)]
    files = []
    for file in ("config.json", "tokenizer.json", *weights):
        with ask_hub(file_address(name, revision, file), subject) as answer:
            files.append(HubFile(file, int(answer.headers["Content-Length"])))
    return Release(name, revision, tuple(files))


def download(release: Release, downloads: Path, on_bytes: Callable[[int, int], object]) -> Path:
    """Download a release, and return its folder.

    `on_bytes` is told how many bytes have come, and of how many.
    """
    folder = release.folder_in(downloads)
    done = 0  # bytes of the files that are whole

    def report(of_this_file: int) -> None:
        on_bytes(done + of_this_file, release.size)

    for file in release.files:
        path = fetch(release, file, folder, report)
        done += file.size
        report(0)
        if file.name == "config.json":
            read_architecture(path)  # before the weights of a model that could not be used
    return folder
