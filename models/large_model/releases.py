"""The models that Foreword offers, each pinned to a revision and its checksums."""

from models.hub.files import HubFile, Release

_TOKENIZER = HubFile(
    "tokenizer.json", 2_104_556, "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c"
)
SMALL = Release(
    "HuggingFaceTB/SmolLM2-135M",
    "93efa2f097d58c2a74874c7e644dbc9b0cee75a2",
    (
        HubFile(
            "config.json", 704, "1d556eab73b69c7f11f64c557a2f9c6f440bd4c6b89bb2584a6b498c92603843"
        ),
        _TOKENIZER,
        HubFile(
            "model.safetensors",
            269_060_552,
            "80521b40281d6ce74e35c9282c22539e75aa0ac8578892b2a59955ef78d55da1",
        ),
    ),
)
MEDIUM = Release(
    "HuggingFaceTB/SmolLM2-360M",
    "f8027fd0eaeea54caa13c31d31b9fdc459c38b49",
    (
        HubFile(
            "config.json", 689, "34f7801487078de7e434e19162c497e5cc6ff397080e40e8586627cb68a5168a"
        ),
        _TOKENIZER,
        HubFile(
            "model.safetensors",
            723_674_912,
            "7aaff6661428bed033abba9522bec81938678642cca3181fe752b6ca9e1e540f",
        ),
    ),
)
LARGE = Release(
    "HuggingFaceTB/SmolLM2-1.7B",
    "effd688a12921b4cc83e3312b6feb579f70f9c71",
    (
        HubFile(
            "config.json", 635, "33397f6af8090f7290f27ce6fb1cd23a95fd0915a5c648dfd10b6002aaf7fc48"
        ),
        _TOKENIZER,
        HubFile(
            "model.safetensors",
            3_422_777_952,
            "1193528982f4ac0c0b707ce36fd7dc03a0ef6f3e1a432deb886dce2e90c300c0",
        ),
    ),
)
PINNED = {release.name: release for release in (SMALL, MEDIUM, LARGE)}
