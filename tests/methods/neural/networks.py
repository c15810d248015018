"""Networks and graphs that the tests of the neural methods share."""

from dataclasses import replace

import numpy as np
import torch

from lncgraph.methods.neural import repeatable
from tests.methods.graphs import random_matrices


def scrambled(network):
    """Move every weight and statistic off its start, so that no term is 0 and some scales are negative."""
    for name, value in network.state_dict().items():
        if name.endswith("running_var"):
            value.uniform_(0.5, 2)
        elif value.is_floating_point():
            value.normal_(0, 0.5)
    return network.eval()


def untrained(method, data, seed=0):
    """A scrambled network of a convolutional method, and its input."""
    with repeatable(seed):
        network = method.network([len(data.lncrnas), len(data.diseases), len(data.mirnas)])
        return scrambled(network), method.embedder(data, torch.device("cpu"))(data.lncrna_disease)


def all_pairs(data):
    return torch.cartesian_prod(*map(torch.arange, data.lncrna_disease.shape))


def planted():
    """Four groups of lncRNAs and diseases, and a mask of held-out edges, all of them within a group."""
    rng = np.random.default_rng(0)
    lncrna, disease = np.arange(48) % 4, np.arange(32) % 4
    edges = (lncrna[:, None] == disease) & (rng.random((48, 32)) < 0.7)
    held_out = edges & (rng.random(edges.shape) < 0.2)
    similarity = (np.eye(32) + (disease[:, None] == disease)) / 2
    data = replace(random_matrices(48, 32, 4), disease_similarity=similarity, disease_ancestors=None)
    return replace(data, lncrna_disease=edges & ~held_out), held_out
