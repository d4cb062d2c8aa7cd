"""The sizes in which neural mode is offered, and what each was measured to need and to gain."""

from typing import NamedTuple

from models.hub.files import Release
from models.language import ENGLISH
from models.large_model.releases import LARGE, MEDIUM, SMALL

MB = 1_000_000


class Size(NamedTuple):
    """One of the models on offer."""

    release: Release
    gain: int  # percent fewer keys than without neural mode, in English
    disk: int  # bytes, once it is prepared
    memory: int  # bytes that its process holds, with both windows of a long document
    pass_bytes: int  # a pass takes as long as a matrix of this size times a vector
    languages: tuple[str, ...]  # besides English, those in which it saves a point more


SIZES = {
    "small": Size(SMALL, 14, 212 * MB, 500 * MB, 200 * MB, ()),
    "medium": Size(MEDIUM, 17, 506 * MB, 950 * MB, 460 * MB, ("fr",)),
    "large": Size(LARGE, 20, 1330 * MB, 2700 * MB, 1100 * MB, ("fr", "it", "pt", "es")),
}


def size_of(source: str) -> Size | None:
    """The size that has a name, which is its own or its release's."""
    by_release = {size.release.name: size for size in SIZES.values()}
    return (SIZES | by_release).get(source)


def languages_of(source: str) -> frozenset[str]:
    """The languages in which a model is used. Of one that we do not offer, we know no others."""
    size = size_of(source)
    return frozenset([ENGLISH, *(size.languages if size else ())])
