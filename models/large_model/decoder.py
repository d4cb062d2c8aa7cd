"""Running the prepared graph. Tokens that are already in the key-value cache are not run again."""

from collections.abc import Sequence

import numpy as np
import onnxruntime
from cachetools import LRUCache

from models.folder import Array, ModelFolder
from models.large_model.checkpoint import Architecture

GRAPH_FILE, WEIGHTS_FILE = "graph.onnx", "graph.weights"
MOST_TOKENS = 960  # of context
MOST_BRANCHES = 64
CACHE_TOKENS = MOST_TOKENS + MOST_BRANCHES
CHUNK = 64  # tokens a pass, which bounds memory
HIDDEN = np.float32(-1e30)  # in the attention mask

TokenIds = tuple[int, ...]


class Decoder:
    """Runs the graph in ONNX Runtime, and owns its key-value cache."""

    def __init__(self, folder: ModelFolder) -> None:
        architecture = Architecture(**folder.facts("neural")["shape"])
        self.first_token = architecture.first_token
        self._embeddings = folder.array("embeddings")
        onnxruntime.disable_telemetry_events()  # Windows' own tracing ignores the variable
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # a pass waits on memory; and no pool spins when idle
        options.log_severity_level = 4
        options.enable_mem_pattern = False
        folder.checked(WEIGHTS_FILE)
        self._session = onnxruntime.InferenceSession(
            folder.checked(GRAPH_FILE), options, providers=["CPUExecutionProvider"]
        )
        self._binding = self._session.io_binding()
        self._cache = np.zeros(
            (
                architecture.layers,
                2,
                1,
                architecture.kv_heads,
                CACHE_TOKENS,
                architecture.head_size,
            ),
            np.float32,
        )
        self._binding.bind_output("logits")
        for index, layer in enumerate(self._cache):
            for part, values in zip(("key", "value"), layer, strict=True):
                shared = onnxruntime.OrtValue.ortvalue_from_numpy(values)  # updated in place
                self._binding.bind_ortvalue_input(f"past.{part}.{index}", shared)
                self._binding.bind_ortvalue_output(f"present.{part}.{index}", shared)
        self._cached: TokenIds = ()
        self._branches: list[TokenIds] = []  # cached after those, each seeing only its own path
        self._logits: LRUCache[TokenIds, Array] = LRUCache(MOST_BRANCHES)
        self._kept: tuple[TokenIds, Array] = (), self._cache[..., :0, :]

    def keep(self, tokens: TokenIds) -> None:
        """Hold a copy of the cache for a start that many contexts will have."""
        self._advance(tokens, len(tokens))
        self._kept = tokens, self._cache[..., : len(tokens), :].copy()

    def logits(self, tokens: TokenIds) -> Array:
        """The logits for the token after `tokens`."""
        if tokens not in self._logits:
            self._logits[tokens] = self._advance(tokens, len(tokens) - 1)
        return self._logits[tokens]

    def branch_logits(self, tokens: TokenIds, paths: Sequence[TokenIds]) -> list[Array]:
        """The logits for the token after `tokens` and each of several short paths, in one pass."""
        found = {path: self._logits.get(tokens + path) for path in paths}
        if missing := [path for path, logits in found.items() if logits is None]:
            steps = list(dict.fromkeys(p[:n] for p in missing for n in range(1, len(p) + 1)))
            if tokens != self._cached:
                self._advance(tokens, len(tokens))
            if len(self._branches) + len(steps) > MOST_BRANCHES:
                self._branches = []
            new = [step for step in steps if step in missing or step not in self._branches]
            self._branches = [() if step in new else step for step in self._branches] + new
            mask = np.zeros((len(new), len(tokens) + len(self._branches)), np.float32)
            for row, step in zip(mask, new, strict=True):
                sees = [bool(each) and step[: len(each)] == each for each in self._branches]
                row[len(tokens) :] = np.where(sees, 0, HIDDEN)
            positions = [len(tokens) + len(step) - 1 for step in new]
            wanted = [new.index(path) for path in missing]
            rows = self._run([step[-1] for step in new], positions, mask, wanted)
            for path, logits in zip(missing, rows, strict=True):
                found[path] = self._logits[tokens + path] = logits.copy()
        return [logits for logits in map(found.get, paths) if logits is not None]

    def _advance(self, tokens: TokenIds, reusable: int) -> Array:
        """Make the cache hold exactly `tokens`. Returns the logits of the last that had to run."""
        lead, cache = self._kept
        if tokens[: len(lead)] == lead and self._cached[: len(lead)] != lead:
            self._cached = lead
            self._cache[..., : len(lead), :] = cache
        pairs = zip(self._cached, tokens[:reusable], strict=False)
        kept = next(
            (i for i, (a, b) in enumerate(pairs) if a != b), min(len(self._cached), reusable)
        )
        self._cached = tokens[:kept]
        self._branches = []
        logits = np.zeros(0)
        for start in range(kept, len(tokens), CHUNK):
            new = tokens[start : start + CHUNK]
            mask = np.zeros((len(new), start + len(new)), np.float32)  # causal as it is
            logits = self._run(new, range(start, start + len(new)), mask, [len(new) - 1])[0]
            self._cached += new
        return logits

    def _run(
        self, tokens: Sequence[int], positions: Sequence[int], mask: Array, wanted: list[int]
    ) -> Array:
        inputs = {
            "embeddings": self._embeddings[list(tokens)][None].astype(np.float32),
            "positions": np.array([positions], np.int64),
            "mask": mask[None, None],
            "wanted": np.array(wanted, np.int64),
            "last": np.array([mask.shape[1] - 1], np.int32),
            "total": np.array(mask.shape[1], np.int32),
        }
        for name, values in inputs.items():
            self._binding.bind_cpu_input(name, values)
        self._binding.bind_output("logits")
        self._session.run_with_iobinding(self._binding)
        logits: Array = self._binding.get_outputs()[0].numpy()[0].copy()
        return logits
