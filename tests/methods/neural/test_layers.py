"""The quick route of training, against the plain forward pass."""

import copy

import numpy as np
import pytest
import torch
from torch.nn import functional as F

from lncgraph.methods.cnndlp.layers import Branch, Decoder, EdgeAttention
from lncgraph.methods.neural import repeatable
from tests.methods.neural.networks import scrambled


def branch_and_input(sizes, stride):
    with repeatable(0):
        branch = Branch(sizes, EdgeAttention(sum(sizes)), (16, 32), stride=stride, dropout=0)
        return scrambled(branch).double(), torch.rand(5, 2, sum(sizes), dtype=torch.float64)


@pytest.mark.parametrize("stride", [1, 2])
@pytest.mark.parametrize("sizes", [(1, 1, 0), (4, 3, 2), (9, 6, 7)])
@pytest.mark.parametrize("training", [True, False])
def test_quick_route_has_the_plain_logits_gradients_and_statistics(sizes, stride, training):
    plain, x = branch_and_input(sizes, stride)
    quick = copy.deepcopy(plain.train(training))
    expected, found = plain(x), quick.head(quick.encode(x)[0])
    torch.testing.assert_close(found, expected)
    (expected.square().sum() + found.square().sum()).backward()
    torch.testing.assert_close([p.grad for p in quick.parameters()], [p.grad for p in plain.parameters()])
    for ours, theirs in zip(quick.blocks, plain.blocks, strict=True):
        torch.testing.assert_close(ours.folded(), theirs.folded())


def test_stride_one_has_the_feature_maps_of_equation_10():
    branch, x = branch_and_input((9, 6, 7), stride=1)
    assert branch.blocks[0](x[:, None]).shape == (5, 16, 2, 22)
    assert branch.layers(x[:, None]).shape == (5, 32, 2, 22)


def test_attention_is_equations_3_and_4_times_the_width():
    branch, x = branch_and_input((4, 3, 2), stride=2)
    w, b, u = (p.detach().numpy() for p in branch.attention.parameters())
    scores = np.zeros((2, 9))
    for i, j in np.ndindex(2, 9):
        scores[i, j] = np.exp(np.tanh(w[:, i, j] * float(x[0, i, j]) + b.ravel()) @ u.ravel())
    np.testing.assert_allclose(
        branch.attention(x)[0].detach(), 9 * scores / scores.sum(axis=1, keepdims=True)
    )


def test_decoder_unpools_to_where_the_maxima_were():
    branch, x = branch_and_input((9, 6, 7), stride=2)
    decoder = Decoder(branch).double()
    code, maxima = branch.encode(x)
    hidden = decoder.convs[1](F.max_unpool2d(code, maxima[1], 2, output_size=(2, 12))).relu()
    expected = decoder.convs[0](F.max_unpool2d(hidden, maxima[0], 2, output_size=(3, 23)))
    torch.testing.assert_close(decoder(code, maxima, x.shape[1:]), expected[:, 0])
