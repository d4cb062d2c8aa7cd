"""The natural voices that Foreword offers. Each is pinned to a revision and its checksums."""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from models.errors import ForewordError
from models.hub.files import HubFile, Release


class VoiceModel(NamedTuple):
    """One of Piper's voices."""

    name: str  # such as en_US-john-medium
    label: str
    licence: str
    release: Release

    @property
    def language(self) -> str:
        return language_of_voice(self.name)

    @property
    def description(self) -> str:
        return f"{self.label} ({self.release.size / 1e6:.0f} MB, {self.licence})"


def language_of_voice(name: str) -> str:
    """The code with which a voice's name begins."""
    return name.partition("_")[0]


@cache
def offered_voices() -> dict[str, VoiceModel]:
    """The voices, by name. A language's usual one comes before its others."""
    table = tomllib.loads(Path(__file__).with_name("voices.toml").read_text(encoding="utf-8"))
    voices = {}
    for name, facts in table["voices"].items():
        folder = f"{language_of_voice(name)}/{name.replace('-', '/')}"
        files = tuple(
            HubFile(f"{folder}/{name}{suffix}", size, md5=md5)
            for suffix, (size, md5) in zip((".onnx", ".onnx.json"), facts["files"], strict=True)
        )
        release = Release(table["repository"], table["revision"], files)
        voices[name] = VoiceModel(name, facts["label"], facts["licence"], release)
    return voices


def voices_for(language: str) -> list[VoiceModel]:
    """Those that speak a language."""
    return [each for each in offered_voices().values() if each.language == language]


def voice_named(name: str) -> VoiceModel:
    """A voice by its name, or by the speaker's part of that, such as `john`."""
    for each in offered_voices().values():
        if name.lower() in (each.name.lower(), each.name.split("-")[1]):
            return each
    raise ForewordError(f"no voice is called {name}; `foreword voice list` shows them")
