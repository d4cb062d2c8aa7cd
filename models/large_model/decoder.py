"""Running the prepared graph. Tokens that are already in a key-value cache are not run again."""

import time
from collections.abc import Sequence
from itertools import chain

import numpy as np
import onnxruntime
from cachetools import LRUCache

from models.folder import Array, ModelFolder
from models.large_model.checkpoint import Architecture

GRAPH_FILE, WEIGHTS_FILE = "graph.onnx", "graph.weights"
MOST_TOKENS = 960  # of context
MOST_BRANCHES = 64  # tokens
CACHE_TOKENS = MOST_TOKENS + MOST_BRANCHES
CHUNK = 64  # tokens a pass, which bounds memory
ASIDE_SECONDS = 0.06  # for a pass that reads aside, since a question may be waiting for its end
HIDDEN = np.float32(-1e30)  # in the attention mask

TokenIds = tuple[int, ...]


class _Cache:
    """The keys and values of one context, which the graph updates in place."""

    def __init__(self, session: onnxruntime.InferenceSession, architecture: Architecture) -> None:
        one_layer = (2, 1, architecture.kv_heads, CACHE_TOKENS, architecture.head_size)
        self.values = np.zeros((architecture.layers, *one_layer), np.float32)
        self.tokens: TokenIds = ()
        self.branches: list[TokenIds] = []  # held after those, each seeing only its own path
        self.binding = session.io_binding()
        self.binding.bind_output("logits")
        for index, layer in enumerate(self.values):
            for part, values in zip(("key", "value"), layer, strict=True):
                shared = onnxruntime.OrtValue.ortvalue_from_numpy(values)
                self.binding.bind_ortvalue_input(f"past.{part}.{index}", shared)
                self.binding.bind_ortvalue_output(f"present.{part}.{index}", shared)

    def shared_with(self, tokens: TokenIds) -> int:
        """How many tokens a context starts with that are held here."""
        if tokens[: len(self.tokens)] == self.tokens:
            return len(self.tokens)
        pairs = enumerate(zip(self.tokens, tokens, strict=False))
        return next((index for index, (own, other) in pairs if own != other), len(tokens))

    def cut_to(self, tokens: TokenIds) -> None:
        """Hold only as much of a context as has been run. A branch of it joins the trunk."""
        held = self.shared_with(tokens)
        rest = tokens[held:] if held == len(self.tokens) else ()
        rows: list[int] = []
        while len(rows) < len(rest) and (step := rest[: len(rows) + 1]) in self.branches:
            rows.append(held + self.branches.index(step))
        self.values[..., held : held + len(rows), :] = self.values[..., rows, :]
        self.tokens, self.branches = tokens[: held + len(rows)], []


class Decoder:
    """Runs the graph in ONNX Runtime. It has a cache in use, and a spare for a later context."""

    def __init__(self, folder: ModelFolder) -> None:
        self._architecture = Architecture(**folder.facts("neural")["shape"])
        self.first_token = self._architecture.first_token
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
        # Their memory is taken only as they fill.
        self._cache, self._spare = (_Cache(self._session, self._architecture) for _ in range(2))
        self._logits: LRUCache[TokenIds, Array] = LRUCache(MOST_BRANCHES)
        self._kept: tuple[TokenIds, Array] = (), self._cache.values[..., :0, :]
        self._aside_chunk = 4  # tokens

    def keep(self, tokens: TokenIds) -> None:
        """Hold a copy of the cache for a start that many contexts will have."""
        self._advance(tokens, len(tokens))
        self._kept = tokens, self._cache.values[..., : len(tokens), :].copy()

    def logits(self, tokens: TokenIds) -> Array:
        """The logits for the token after `tokens`."""
        if tokens not in self._logits:
            self._logits[tokens] = self._advance(tokens, len(tokens) - 1)
        return self._logits[tokens]

    def read_branches(self, tokens: TokenIds, paths: Sequence[TokenIds]) -> None:
        """Have the logits ready for as many of some paths as one pass can hold."""
        fitting = [path for path in paths if path]
        while sum(map(len, fitting)) > MOST_BRANCHES:
            fitting.pop()
        self.branch_logits(tokens, fitting)

    def branch_logits(self, tokens: TokenIds, paths: Sequence[TokenIds]) -> list[Array]:
        """The logits for the token after `tokens` and each of several short paths, in one pass."""
        found = {path: self._logits.get(tokens + path) for path in paths}
        if missing := [path for path, logits in found.items() if logits is None]:
            steps = list(dict.fromkeys(p[:n] for p in missing for n in range(1, len(p) + 1)))
            if tokens != self._cache.tokens:
                self._advance(tokens, len(tokens))
            cache = self._cache
            if len(cache.branches) + len(steps) > MOST_BRANCHES:
                cache.branches = []
            new = [step for step in steps if step in missing or step not in cache.branches]
            cache.branches = [() if step in new else step for step in cache.branches] + new
            mask = np.zeros((len(new), len(tokens) + len(cache.branches)), np.float32)
            for row, step in zip(mask, new, strict=True):
                sees = [bool(each) and step[: len(each)] == each for each in cache.branches]
                row[len(tokens) :] = np.where(sees, 0, HIDDEN)
            positions = [len(tokens) + len(step) - 1 for step in new]
            wanted = [new.index(path) for path in missing]
            rows = self._run(cache, [step[-1] for step in new], positions, mask, wanted)
            for path, logits in zip(missing, rows, strict=True):
                found[path] = self._logits[tokens + path] = logits.copy()
        return [logits for logits in map(found.get, paths) if logits is not None]

    def log_probabilities(self, lead: TokenIds, texts: Sequence[TokenIds]) -> list[float]:
        """The score of each text after a lead. Together they must fit where the branches do.

        It takes one pass, which neither sees nor disturbs the context.
        """
        cache, tokens = self._cache, [*lead, *chain(*texts)]
        cache.branches = []
        owners = np.repeat(np.arange(-1, len(texts)), [len(lead), *map(len, texts)])
        mask = np.full((len(tokens), len(cache.tokens) + len(tokens)), HIDDEN)
        mask[:, len(cache.tokens) :][(owners == -1) | (owners == owners[:, None])] = 0
        positions = [*range(len(lead)), *(len(lead) + n for t in texts for n in range(len(t)))]
        # Each token is predicted by the one before it, which for a text's first is the lead's last.
        scored = range(len(lead), len(tokens))
        wanted = [n - 1 if owners[n - 1] == owners[n] else len(lead) - 1 for n in scored]
        logits = self._run(cache, tokens, positions, mask, wanted)
        logits -= logits.max(axis=1, keepdims=True)
        own = logits[range(len(wanted)), tokens[len(lead) :]]
        scores = own - np.log(np.exp(logits).sum(axis=1))
        return [float(scores[owners[len(lead) :] == n].sum()) for n in range(len(texts))]

    def read_aside(self, tokens: TokenIds) -> bool:
        """Read a little more of a later context into the spare cache. Says whether it is ready."""
        if self._cache.shared_with(tokens) > len(tokens) / 2:
            self._cache, self._spare = self._spare, self._cache  # a branch has gone there already
        spare, began = self._spare, time.perf_counter()
        spare.cut_to(tokens)
        if len(tokens) - len(spare.tokens) < self._aside_chunk:  # so a pass is never wasted on few
            return True
        self._extend(spare, tokens[len(spare.tokens) :][: self._aside_chunk])
        fitting = self._aside_chunk * ASIDE_SECONDS / (time.perf_counter() - began)
        self._aside_chunk = min(max(round(fitting), 4), CHUNK // 4)
        return False

    def _advance(self, tokens: TokenIds, reusable: int) -> Array:
        """Make the cache hold exactly `tokens`. Returns the logits of the last that had to run."""
        if self._spare.shared_with(tokens) > self._cache.shared_with(tokens):
            self._cache, self._spare = self._spare, self._cache
        cache, (lead, values) = self._cache, self._kept
        if tokens[: len(lead)] == lead and cache.tokens[: len(lead)] != lead:
            cache.tokens, cache.branches = lead, []
            cache.values[..., : len(lead), :] = values
        cache.cut_to(tokens[:reusable])
        logits = np.zeros(0)
        for start in range(len(cache.tokens), len(tokens), CHUNK):
            logits = self._extend(cache, tokens[start : start + CHUNK])
        return logits

    def _extend(self, cache: _Cache, new: TokenIds) -> Array:
        start = len(cache.tokens)
        mask = np.zeros((len(new), start + len(new)), np.float32)  # causal as it is
        positions = range(start, start + len(new))
        logits: Array = self._run(cache, new, positions, mask, [len(new) - 1])[0]
        cache.tokens += new
        return logits

    def _run(
        self,
        cache: _Cache,
        tokens: Sequence[int],
        positions: Sequence[int],
        mask: Array,
        wanted: list[int],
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
            cache.binding.bind_cpu_input(name, values)
        cache.binding.bind_output("logits")
        self._session.run_with_iobinding(cache.binding)
        logits: Array = cache.binding.get_outputs()[0].numpy()[0].copy()
        return logits
