"""Fetching a model's files from the Hugging Face hub. No other code uses the network.

The hub's own client is not used: it reports on its caller, sends any token that it finds, and
keeps caches and logs in the home folder.
"""

import hashlib
import json
import re
import ssl
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http.client import HTTPException, HTTPResponse
from pathlib import Path
from urllib.parse import quote
from urllib.request import Request, urlopen

import truststore

from models.errors import ForewordError
from models.large_model.checkpoint import read_architecture
from models.large_model.releases import PINNED, HubFile, Release, hub_address

TIMEOUT_SECONDS = 300  # a mirror may fetch the whole file before it sends a byte
BLOCK = 1 << 18


def find_release(name: str) -> Release:
    """A pinned release, or else the hub's latest."""
    if name in PINNED:
        return PINNED[name]
    with _get(name, f"api/models/{quote(name)}") as answer:
        facts = json.load(answer)
        revision = str(facts["sha"])
        names = [each["rfilename"] for each in facts["siblings"]]
    weights = [each for each in names if re.fullmatch(r"[\w.-]+\.safetensors", each)]
    files = []
    for file in ("config.json", "tokenizer.json", *weights):
        with _get(name, _address(name, revision, file)) as answer:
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


def fetch(release: Release, file: HubFile, folder: Path, on_bytes: Callable[[int], object]) -> Path:
    """Download a file into a folder, going on from any part of it that is there."""
    path = folder / file.name
    folder.mkdir(parents=True, exist_ok=True)
    with path.open("ab") as output:
        have = output.tell()
        if have < file.size:
            address = _address(release.name, release.revision, file.name)
            with _get(release.name, address, have) as answer:
                if answer.status != 206:  # the whole file, not the rest of it
                    output.truncate(0)
                    have = 0
                on_bytes(have)
                while have < file.size and (block := answer.read1(BLOCK)):
                    have += output.write(block)
                    output.flush()  # a stop kills the process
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
    headers = {"User-Agent": "foreword"} | ({"Range": f"bytes={start}-"} if start else {})
    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        request = Request(f"{hub_address()}/{address}", headers=headers)
        with urlopen(request, timeout=TIMEOUT_SECONDS, context=context) as answer:
            yield answer
    except (OSError, HTTPException, ValueError, KeyError, TypeError) as error:
        subject = f"{name}:" if name in PINNED else f"{name} is no folder, and"
        raise ForewordError(f"{subject} the hub did not give it: {error}") from error
