"""The LSTM in PyTorch. `models/lstm/layers.py` is the same sum in NumPy."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from models.lstm.layers import EPSILON
from models.lstm.steps import TRAIT_ROWS

WIDTH, CELLS = 256, 768
DROPOUT = 0.12
CANDIDATES = 3072  # words that stand in for all of them in one update
BLOCK = 512
# bfloat16 is much faster where the processor has it, and far slower where it does not.
PRECISION = torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16") else torch.float32

LstmMemory = tuple[Tensor, Tensor] | None


class TrainableLstm(nn.Module):
    """The LSTM's weights, with its forward and backward passes.

    One table of word vectors serves for input and output (Press and Wolf, 2017).
    """

    def __init__(self, word_shares: Tensor) -> None:
        super().__init__()
        self.shares = word_shares
        self.words = nn.Parameter(0.05 * torch.randn(len(word_shares), WIDTH))
        self.traits = nn.Parameter(torch.zeros(TRAIT_ROWS, WIDTH))  # so an unseen mark is no noise
        self.lstm = nn.LSTM(WIDTH, CELLS)
        self.projection = nn.Linear(CELLS, WIDTH, bias=False)
        self.gain = nn.Parameter(torch.full((WIDTH,), 0.5))
        self.bias = nn.Parameter(word_shares.log())

    def forward(self, steps: Tensor, state: LstmMemory) -> tuple[Tensor, LstmMemory]:
        """From steps by time and row, the vector that scores the next word of each."""
        traits = functional.embedding_bag(steps[..., 1:].flatten(0, 1), self.traits, mode="sum")
        words = functional.embedding(steps[..., 0], self.words)
        inputs = self._thinned(_unit(words + traits.view_as(words)))
        with torch.autocast("cpu", enabled=PRECISION is torch.bfloat16):
            outputs, (hidden, cells) = self.lstm(inputs, state)
            projected = self.projection(self._thinned(outputs))
        vectors = _unit(projected.float()) * self.gain
        return vectors.flatten(0, 1), (hidden.detach(), cells.detach())

    def loss(self, vectors: Tensor, wanted: Tensor) -> Tensor:
        """The mean cross-entropy of the wanted words, over the whole vocabulary."""
        return functional.cross_entropy(functional.linear(vectors, self.words, self.bias), wanted)

    def backward(self, vectors: Tensor, wanted: Tensor) -> None:
        """The gradient of the loss over a sample of words, in blocks that fit the cache."""
        chosen, chance = self._candidates(wanted)
        places = torch.empty(len(self.shares), dtype=torch.long)
        places[chosen] = torch.arange(len(chosen))
        parts = [vectors, self.words.index_select(0, chosen), self.bias[chosen] - chance.log()]
        with torch.no_grad():
            inputs, words, bias = (part.to(PRECISION) for part in parts)
            of_inputs, of_words, of_bias = slopes = [torch.zeros_like(part) for part in parts]
            for rows in torch.arange(len(wanted)).split(BLOCK):
                errors = functional.linear(inputs[rows], words, bias).softmax(1)
                errors[torch.arange(len(rows)), places[wanted[rows]]] -= 1
                of_inputs[rows] = (errors @ words).float()
                of_words += errors.T @ inputs[rows]
                of_bias += errors.sum(0)
        torch.autograd.backward(parts, [slope / len(wanted) for slope in slopes])

    def _candidates(self, wanted: Tensor) -> tuple[Tensor, Tensor]:
        """The wanted words and a draw of others, with each one's chance of being among them."""
        if len(self.shares) <= 2 * CANDIDATES:
            return torch.arange(len(self.shares)), torch.ones_like(self.shares)
        appeal = self.shares**0.75
        keys = appeal / torch.rand_like(appeal)
        keys[wanted] = torch.inf
        least, chosen = keys.topk(max(CANDIDATES, int(keys.isinf().sum()) + 1))
        drawn = (appeal / least[-1]).clamp(max=1)
        return chosen, (1 - (1 - drawn) * (1 - self.shares) ** len(wanted))[chosen]

    def _thinned(self, values: Tensor) -> Tensor:
        """Dropout with one mask for all of a row's steps (Gal and Ghahramani, 2016)."""
        return values * functional.dropout(torch.ones_like(values[0]), DROPOUT, self.training)


def _unit(values: Tensor) -> Tensor:
    return functional.rms_norm(values, (WIDTH,), eps=EPSILON)
