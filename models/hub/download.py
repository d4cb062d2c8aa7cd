"""Fetching a file from the hub.

The hub's own client is not used: it reports on its caller, sends any token that it finds, and
keeps caches and logs in the home folder.
"""

import hashlib
import ssl
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http.client import HTTPException, HTTPResponse
from pathlib import Path, PurePosixPath
from urllib.parse import quote
from urllib.request import Request, urlopen

import truststore

from models.errors import ForewordError
from models.hub.files import HubFile, Release, hub_address

TIMEOUT_SECONDS = 300  # a mirror may fetch the whole file before it sends a byte
BLOCK = 1 << 18


def fetch(release: Release, file: HubFile, folder: Path, on_bytes: Callable[[int], object]) -> Path:
    """Download a file into a folder, going on from any part of it that is there."""
    path = folder / PurePosixPath(file.name).name
    folder.mkdir(parents=True, exist_ok=True)
    with path.open("ab") as output:
        have = output.tell()
        if have < file.size:
            address = file_address(release.name, release.revision, file.name)
            with ask_hub(address, f"{release.name}:", have) as answer:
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
    algorithm, wanted = ("md5", file.md5) if file.md5 else ("sha256", file.sha256)
    with path.open("rb") as written:
        is_right = wanted in (None, hashlib.file_digest(written, algorithm).hexdigest())
    if not is_right:
        path.unlink()
        raise ForewordError(f"{release.name}: {file.name} came with the wrong checksum")
    return path


def file_address(name: str, revision: str, file: str) -> str:
    """Where a file is on the hub."""
    return quote(f"{name}/resolve/{revision}/{file}")


@contextmanager
def ask_hub(address: str, subject: str, start: int = 0) -> Iterator[HTTPResponse]:
    """The hub's answer, from some byte on. An error's message begins with the `subject`."""
    headers = {"User-Agent": "foreword"} | ({"Range": f"bytes={start}-"} if start else {})
    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        request = Request(f"{hub_address()}/{address}", headers=headers)
        with urlopen(request, timeout=TIMEOUT_SECONDS, context=context) as answer:
            yield answer
    except (OSError, HTTPException, ValueError, KeyError, TypeError) as error:
        raise ForewordError(f"{subject} the hub did not give it: {error}") from error
