"""Fetching a model's files from the Hugging Face hub. No other code uses the network.

The hub's own client is not used: it reports on its caller, sends any token that it finds, and
keeps caches and logs in the home folder.
"""

import hashlib
import json
import os
import re
import ssl
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from http.client import HTTPException, HTTPResponse
from pathlib import Path
from urllib.parse import quote
from urllib.request import Request, urlopen

import truststore

from models.errors import ForewordError

TIMEOUT_SECONDS = 300  # a mirror may fetch the whole file before it sends a byte
BLOCK = 1 << 18


@dataclass(frozen=True)
class HubFile:
    name: str
    size: int
    sha256: str | None = None


@dataclass(frozen=True)
class Release:
    name: str
    revision: str
    files: tuple[HubFile, ...]

    @property
    def size(self) -> int:
        return sum(file.size for file in self.files)


SMALL = Release(
    "HuggingFaceTB/SmolLM2-135M",
    "93efa2f097d58c2a74874c7e644dbc9b0cee75a2",
    (
        HubFile(
            "config.json", 704, "1d556eab73b69c7f11f64c557a2f9c6f440bd4c6b89bb2584a6b498c92603843"
        ),
        HubFile(
            "tokenizer.json",
            2_104_556,
            "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c",
        ),
        HubFile(
            "model.safetensors",
            269_060_552,
            "80521b40281d6ce74e35c9282c22539e75aa0ac8578892b2a59955ef78d55da1",
        ),
    ),
)
PINNED = {release.name: release for release in (SMALL,)}


def find_release(name: str) -> Release:
    """A pinned release, or else the hub's latest."""
    if name in PINNED:
        return PINNED[name]
    with _get(name, f"api/models/{quote(name)}") as answer:
        facts = json.load(answer)
        revision, names = str(facts["sha"]), [each["rfilename"] for each in facts["siblings"]]
    weights = [each for each in names if re.fullmatch(r"[\w.-]+\.safetensors", each)]
    files = []
    for file in ("config.json", "tokenizer.json", *weights):
        with _get(name, _address(name, revision, file)) as answer:
            files.append(HubFile(file, int(answer.headers["Content-Length"])))
    return Release(name, revision, tuple(files))


def fetch(release: Release, file: HubFile, folder: Path, on_bytes: Callable[[int], object]) -> Path:
    """Download a file into a folder, going on from any part of it that is there."""
    path = folder / file.name
    folder.mkdir(parents=True, exist_ok=True)
    with path.open("ab") as output:
        if (have := output.tell()) < file.size:
            address = _address(release.name, release.revision, file.name)
            with _get(release.name, address, have) as answer:
                if answer.status != 206:  # the whole file, not the rest of it
                    output.truncate(have := 0)
                on_bytes(have)
                while have < file.size and (block := answer.read1(BLOCK)):
                    have += output.write(block)
                    on_bytes(have)
            if have < file.size:
                raise ForewordError(f"the download of {release.name} broke off; try again")
    with path.open("rb") as written:
        is_right = file.sha256 in (None, hashlib.file_digest(written, "sha256").hexdigest())
    if not is_right:
        path.unlink()
        raise ForewordError(f"{release.name}: {file.name} came with the wrong checksum")
    return path


def _address(name: str, revision: str, file: str) -> str:
    return quote(f"{name}/resolve/{revision}/{file}")


@contextmanager
def _get(name: str, address: str, start: int = 0) -> Iterator[HTTPResponse]:
    hub = os.environ.get("HF_ENDPOINT", "https://huggingface.co").rstrip("/")
    headers = {"User-Agent": "foreword"} | ({"Range": f"bytes={start}-"} if start else {})
    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        request = Request(f"{hub}/{address}", headers=headers)
        with urlopen(request, timeout=TIMEOUT_SECONDS, context=context) as answer:
            yield answer
    except (OSError, HTTPException, ValueError, KeyError, TypeError) as error:
        raise ForewordError(f"{name} is no folder, and the hub did not give it: {error}") from error
