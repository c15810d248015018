"""CNNDLP's network, and what it has in common with CNNLDA's."""

import math
from abc import abstractmethod
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from lncgraph.matrices import Floats
from lncgraph.methods.cnndlp.embedding import Embedding
from lncgraph.methods.cnndlp.layers import Branch, Decoder
from lncgraph.methods.cnndlp.scorer import all_logits
from lncgraph.methods.neural import PairNetwork

FILTERS = (16, 32)
DECODED_SHARE = 0.25
"""The reconstruction loss is estimated on this share of each shuffled batch."""

Embeddings = Sequence[Embedding]
"""One for each branch."""


class TwoBranches(PairNetwork[Embeddings]):
    """A left and a right branch, whose logits a subclass joins into a score."""

    def __init__(self, left: Branch, right: Branch, *, mask: bool) -> None:
        super().__init__()
        self.left, self.right, self.mask = left, right, mask

    @abstractmethod
    def join(self, left: Tensor, right: Tensor) -> Tensor:
        """Turn the two logits into a score between 0 and 1."""

    def forward(self, view: Embeddings, pairs: Tensor) -> Tensor:
        """Score pairs by the plain forward pass."""
        return self.join(self.left(view[0].of(pairs)), self.right(view[1].of(pairs)))

    def rate(self, view: Embeddings, pairs: Tensor) -> Tensor:
        return self.join(*(b.head(b.encode(rows.of(pairs))[0]) for b, rows in self.sides(view)))

    def score_all(self, view: Embeddings) -> Floats:
        """Score all pairs as `forward` would, in double precision so that the top scores do not tie."""
        return self.join(*(torch.from_numpy(all_logits(*side)) for side in self.sides(view))).numpy()

    def sides(self, view: Embeddings) -> list[tuple[Branch, Embedding]]:
        return [(self.left, view[0]), (self.right, view[1])]


class Network(TwoBranches):
    """The left branch attends; the right one is the encoder of an autoencoder."""

    def __init__(self, left: Branch, right: Branch, *, mask: bool, mix: float, reconstruction: float) -> None:
        super().__init__(left, right, mask=mask)
        self.mix, self.reconstruction = mix, reconstruction
        self.decoder = Decoder(right)

    def join(self, left: Tensor, right: Tensor) -> Tensor:
        """Equation 19."""
        return self.mix * left.sigmoid() + (1 - self.mix) * right.sigmoid()

    def loss(self, view: Embeddings, pairs: Tensor, labels: Tensor, rng: np.random.Generator) -> Tensor:
        """Equations 16 to 18, as means."""
        x, y = (embedding.of(pairs, mask=self.mask) for embedding in view)
        code, maxima = self.right.encode(y)
        logits = torch.stack([self.left.head(self.left.encode(x)[0], rng), self.right.head(code, rng)])
        loss = 2 * F.binary_cross_entropy_with_logits(logits, labels.to(logits.dtype).expand_as(logits))
        if not self.reconstruction:
            return loss
        some = slice(math.ceil(DECODED_SHARE * len(y)))
        decoded = self.decoder(code[some], [where[some] for where in maxima], y.shape[1:])
        return loss + self.reconstruction * F.mse_loss(decoded, y[some])
