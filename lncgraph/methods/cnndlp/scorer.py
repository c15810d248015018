"""The exact logits of all pairs, without a forward pass for each.

A branch's logit is a sum over the columns of its last feature map, and each such column sees only a narrow
window of the embedding. Within a window, few lncRNAs have distinct rows, or few diseases do. So a window is
evaluated once for each distinct lncRNA row with each distinct disease row, and pairs look their term up.
"""

from collections.abc import Callable, Iterator
from functools import cache

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from lncgraph.matrices import Floats, Ints
from lncgraph.methods.cnndlp.embedding import Embedding
from lncgraph.methods.cnndlp.layers import DISEASE, LNCRNA, Block, Branch
from lncgraph.progress import progress

CACHED_WINDOWS = 2048
"""How many windows a CPU evaluates at a time, so that they stay in its cache."""

Layer = tuple[Tensor, Tensor]


@torch.no_grad()
def attended(branch: Branch, embedding: Embedding) -> tuple[Floats, Floats]:
    """Return the rows of all lncRNAs and of all diseases, after the branch's attention."""

    def side(rows: Tensor, which: slice) -> Floats:
        result = np.empty(rows.shape, dtype=np.float32)
        for start in range(0, len(rows), 64):
            result[start : start + 64] = (
                branch.attend(rows[start : start + 64, None], which)[:, 0].cpu().numpy()
            )
        return result

    return side(embedding.lncrnas, LNCRNA), side(embedding.diseases, DISEASE)


@torch.no_grad()
def all_logits(branch: Branch, embedding: Embedding) -> Floats:
    """Return the l x d logits that `branch`, in evaluation mode, gives."""
    lncrnas, diseases = attended(branch, embedding)
    head = branch.head.weight.permute(1, 2, 0).flatten(1)
    by_lncrna = np.full(len(lncrnas), float(branch.head.bias))
    by_pair = np.zeros((len(diseases), len(lncrnas)))
    with progress("Scoring", len(head)) as advance:
        for weight, (columns, layers) in zip(head, _windows(branch, lncrnas.shape[1]), strict=True):
            (tops, top_of), (bottoms, bottom_of) = (
                _distinct(lncrnas[:, columns]),
                _distinct(diseases[:, columns]),
            )
            terms = _terms(tops, bottoms, layers, weight)
            usual = np.bincount(bottom_of).argmax()
            others = np.flatnonzero(bottom_of != usual)
            by_lncrna += terms[usual, top_of]
            by_pair[others] += (terms[bottom_of[others]] - terms[usual]).take(top_of, axis=1)
            advance(1)
    return np.ascontiguousarray((by_pair + by_lncrna).T)


def _distinct(rows: Floats) -> tuple[Floats, Ints]:
    """Return the distinct rows, and each row's index among them."""
    rows = np.ascontiguousarray(rows)
    _, first, inverse = np.unique(
        rows.view(f"V{rows[0].nbytes}")[:, 0], return_index=True, return_inverse=True
    )
    return rows[first], inverse


def _windows(branch: Branch, width: int) -> Iterator[tuple[slice, list[Layer]]]:
    """For each column of the last feature map, yield the embedding's columns that it sees, and its layers."""
    shapes = [(2, width)]
    for block in branch.blocks:
        shapes.append((block.output_length(shapes[-1][0]), block.output_length(shapes[-1][1])))
    as_layer: Callable[..., Layer] = cache(_as_layer)
    for column in range(shapes[-1][1]):
        start, stop = column, column + 1
        layers = []
        for block, (height, length) in reversed(list(zip(branch.blocks, shapes, strict=False))):
            start, stop = start * block.stride - 1, (stop - 1) * block.stride + 2
            padding = (max(-start, 0), max(stop - length, 0))
            start, stop = max(start, 0), min(stop, length)
            layers.append(as_layer(block, height, stop - start, padding))
        yield slice(start, stop), layers[::-1]


def _as_layer(block: Block, height: int, width: int, padding: tuple[int, int]) -> Layer:
    """Write a block on a small window as relu(bias + the greatest of four matrix products)."""
    weight, bias = block.folded()
    channels = block.conv.in_channels
    basis = torch.eye(channels * height * width, device=weight.device).view(-1, channels, height, width)
    convolved = F.conv2d(F.pad(basis, (*padding, 1, 1)), weight)
    pools = convolved.unfold(2, 2, block.stride).unfold(3, 2, block.stride)
    matrix = pools.permute(4, 5, 1, 2, 3, 0).reshape(-1, len(basis))
    return matrix, bias.repeat_interleave(pools.shape[2] * pools.shape[3])[:, None]


def _terms(tops: Floats, bottoms: Floats, layers: list[Layer], head: Tensor) -> Floats:
    """Return a window's term of the logit, for each disease row (down) with each lncRNA row (across)."""
    top, bottom = (torch.from_numpy(rows.T.copy()).to(head.device) for rows in (tops, bottoms))
    at_once = CACHED_WINDOWS if head.device.type == "cpu" else 64 * CACHED_WINDOWS
    terms = []
    for some in torch.split(bottom, max(at_once // len(tops), 1), dim=1):
        shape = (-1, some.shape[1], len(tops))
        values = torch.cat([top[:, None, :].expand(shape), some[:, :, None].expand(shape)]).flatten(1)
        for matrix, bias in layers:
            values = (matrix @ values).view(4, len(bias), -1).amax(dim=0).add_(bias).relu_()
        terms.append(head @ values)
    return torch.cat(terms).view(len(bottoms), len(tops)).cpu().numpy().astype(np.float64)
