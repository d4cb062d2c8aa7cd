"""What is to be downloaded, and from where."""

import os
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, urlsplit


class HubFile(NamedTuple):
    """One file of a release, with its size in bytes and any checksum that is known."""

    name: str
    size: int
    sha256: str | None = None
    md5: str | None = None


class Release(NamedTuple):
    """One revision of a model on the hub, and the files of it that are needed."""

    name: str
    revision: str
    files: tuple[HubFile, ...]

    @property
    def size(self) -> int:
        return sum(file.size for file in self.files)

    def folder_in(self, downloads: Path) -> Path:
        """Where it is downloaded to."""
        return downloads / quote(f"{self.name}@{self.revision}", safe="@")


def hub_address() -> str:
    """The hub's URL, or that of the mirror that HF_ENDPOINT names."""
    return os.environ.get("HF_ENDPOINT", "https://huggingface.co").rstrip("/")


def hub_host() -> str | None:
    """The hub's host name."""
    return urlsplit(hub_address()).hostname
