"""The layers that CNNDLP and CNNLDA are built from. Equation numbers are those of the CNNDLP paper."""

import math
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from lncgraph.methods.neural import dropout

ATTENTION_SIZE = 4
OWN_PACE = 0.1
"""How fast a head's weights for one position learn, beside those that positions share."""
LNCRNA, DISEASE, BOTH = slice(0, 1), slice(1, 2), slice(0, 2)
"""Which rows of an embedding a tensor holds."""


class EdgeAttention(nn.Module):
    """Attention at the adjacent-edge level (equations 3 and 4), with a vector W for each edge."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.randn(ATTENTION_SIZE, 1, 1).repeat(1, 2, width))
        self.bias = nn.Parameter(torch.zeros(ATTENTION_SIZE, 1, 1))
        self.context = nn.Parameter(torch.randn(ATTENTION_SIZE, 1, 1) / 10)

    def forward(self, rows: Tensor, which: slice = BOTH) -> Tensor:
        """Return each entry's weight. A row's weights average 1, so that the input keeps its scale."""
        hidden = torch.addcmul(self.bias, self.weight[:, which], rows.unsqueeze(1)).tanh()
        return (hidden * self.context).sum(dim=1).softmax(dim=-1) * rows.shape[-1]


class Block(nn.Module):
    """Padding, 2 x 2 convolution, batch normalisation, ReLU and 2 x 2 max-pooling (equations 8 to 10)."""

    def __init__(self, channels: int, filters: int, stride: int) -> None:
        super().__init__()
        self.stride = stride
        self.conv = nn.Conv2d(channels, filters, 2, padding=1, bias=False)
        self.norm = nn.BatchNorm2d(filters)
        self.pool = nn.MaxPool2d(2, stride, return_indices=True)

    def forward(self, maps: Tensor) -> Tensor:
        return F.max_pool2d(F.relu(self.norm(self.conv(maps))), 2, self.stride)

    def output_length(self, length: int) -> int:
        return (length - 1) // self.stride + 1

    def quick(self, maps: Tensor) -> tuple[Tensor, Tensor]:
        """Return what `forward` does, and where each maximum came from, for a fraction of the work.

        Channels come last in memory, and ReLU follows pooling, with which it commutes.
        """
        if self.conv.in_channels > 1:
            pooled, where = self.pool(self.norm(self.conv(maps)))
            return pooled.relu(), where
        padded = F.pad(maps[:, 0], (1, 1, 1, 1))
        patches = torch.stack(
            [padded[:, r, c] for r in (np.s_[:-1], np.s_[1:]) for c in (np.s_[:-1], np.s_[1:])]
        )
        weight, bias = self.folded(self._batch_moments(patches.flatten(1)) if self.training else None)
        # Pooling with stride 2 never reads an odd last row.
        patches = patches[:, :, : (self.output_length(maps.shape[2]) - 1) * self.stride + 2]
        convolved = (patches.flatten(1).T @ weight.flatten(1).T).view(*patches.shape[1:], -1)
        pooled, where = self.pool(convolved.permute(0, 3, 1, 2))
        return (pooled + bias[:, None, None]).relu_(), where

    def folded(self, moments: tuple[Tensor, Tensor] | None = None) -> tuple[Tensor, Tensor]:
        """Return the weight and bias of the one convolution that also normalises."""
        mean, variance = moments or self._running_moments()
        scale = self.norm.weight * (variance + self.norm.eps).rsqrt()
        return self.conv.weight * scale[:, None, None, None], self.norm.bias - mean * scale

    def _running_moments(self) -> tuple[Tensor, Tensor]:
        return self.norm.get_buffer("running_mean"), self.norm.get_buffer("running_var")

    def _batch_moments(self, patches: Tensor) -> tuple[Tensor, Tensor]:
        """Get each filter's mean and variance from the 4 x 4 covariance of its input, and track them."""
        weight, count = self.conv.weight.flatten(1), patches.shape[1]
        centre = patches.mean(dim=1)
        centred = patches - centre[:, None]
        mean, variance = weight @ centre, (weight @ (centred @ centred.T) * weight).sum(dim=1) / count
        for running, new in zip(self._running_moments(), (mean, variance * count / (count - 1)), strict=True):
            running.lerp_(new.detach(), self.norm.momentum or 0)
        return mean, variance


class Head(nn.Module):
    """Dropout and the fully connected layer (equation 11). A softmax over two classes is one logit's sigmoid.

    Each weight is the sum of a part of its own and a part shared along its segment of the embedding, so that
    what one neighbour teaches carries over to the rest.
    """

    segment: Tensor

    def __init__(self, channels: int, height: int, segment: Tensor, dropout: float) -> None:
        super().__init__()
        self.dropout, self.scale = dropout, 1 / math.sqrt(len(segment))
        self.register_buffer("segment", F.one_hot(segment, 3).float(), persistent=False)
        self.own = nn.Parameter(torch.zeros(height, len(segment), channels))
        self.shared = nn.Parameter(torch.zeros(height, 3, channels))
        self.bias = nn.Parameter(torch.zeros(()))

    @property
    def weight(self) -> Tensor:
        """Height x width x channels."""
        return self.scale * (OWN_PACE * self.own + self.segment @ self.shared)

    def forward(self, maps: Tensor, rng: np.random.Generator | None = None) -> Tensor:
        features = dropout(maps.permute(0, 2, 3, 1).flatten(1), self.dropout, rng)
        return features @ self.weight.flatten() + self.bias


class Branch(nn.Module):
    """Optional attention, a block for each count of filters, and a head: from embeddings to logits."""

    def __init__(
        self,
        sizes: Sequence[int],
        attention: nn.Module | None,
        filters: Sequence[int],
        *,
        stride: int,
        dropout: float,
    ) -> None:
        super().__init__()
        self.attention = attention
        self.blocks = [Block(c, f, stride) for c, f in zip([1, *filters], filters, strict=False)]
        self.layers = nn.Sequential(*self.blocks)
        segment = torch.arange(3).repeat_interleave(torch.tensor(sizes))[:: stride ** len(filters)]
        self.head = Head(filters[-1], self.blocks[0].output_length(2), segment, dropout)

    def attend(self, rows: Tensor, which: slice = BOTH) -> Tensor:
        """Equation 5."""
        return rows if self.attention is None else rows * self.attention(rows, which)

    def forward(self, embeddings: Tensor) -> Tensor:
        """The plain forward pass, which defines the model."""
        return self.head.forward(self.layers(self.attend(embeddings).unsqueeze(1)))

    def encode(self, embeddings: Tensor) -> tuple[Tensor, list[Tensor]]:
        """Return the head's input by the quick route, and where each block's maxima came from."""
        maps, maxima = self.attend(embeddings).unsqueeze(1), []
        for block in self.blocks:
            maps, where = block.quick(maps)
            maxima.append(where)
        return maps, maxima


class Decoder(nn.Module):
    """Unpooling and transposed convolution, once for each block of an encoder (equations 14 and 15)."""

    def __init__(self, encoder: Branch) -> None:
        super().__init__()
        self.convs = nn.ModuleList(
            nn.ConvTranspose2d(block.conv.out_channels, block.conv.in_channels, 2, padding=1)
            for block in encoder.blocks
        )

    def forward(self, maps: Tensor, maxima: list[Tensor], shape: torch.Size) -> Tensor:
        """Rebuild embeddings of the given height and width."""
        inputs = [shape, *(where.shape[2:] for where in maxima)]
        for depth in reversed(range(len(maxima))):
            height, width = (length + 1 for length in inputs[depth])
            # Adding, unlike max_unpool2d, is also right where windows overlap.
            values, where = (t.permute(0, 2, 3, 1).flatten(1, 2) for t in (maps, maxima[depth]))
            unpooled = values.new_zeros(len(maps), height * width, maps.shape[1]).scatter_add_(
                1, where, values
            )
            maps = self.convs[depth](unpooled.view(len(maps), height, width, -1).permute(0, 3, 1, 2))
            maps = maps.relu() if depth else maps
        return maps[:, 0]
