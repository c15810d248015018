"""A heterogeneous graph network over lncRNAs, miRNAs, diseases and the disease DAG."""

import math
import sys
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from scipy import sparse
from torch import Tensor, nn
from torch.nn import functional as F

from lncgraph.matrices import Floats, Matrices
from lncgraph.memory import require_memory
from lncgraph.methods.base import Method, Prediction, parameter
from lncgraph.methods.neural import (
    PairNetwork,
    Schedule,
    choose_device,
    default_epochs,
    dropout,
    repeatable,
    train,
)
from lncgraph.methods.similarity import cosine

with warnings.catch_warnings():
    warnings.filterwarnings("ignore", message=".*torch.jit.script")
    from torch_geometric.nn import SimpleConv

SIMILAR_DISEASES = 10
KINDS = ["lncrna", "disease", "mirna"]
PATHS = 5
DECODER_WIDTH = 32
STATE_SCALE = 0.1
"""Small, so that the decoder learns from paths before it can memorise nodes."""
PARTS = 10


class Relation(NamedTuple):
    """Directed edges between two kinds of node."""

    source: str
    target: str
    ends: Tensor
    weight: Tensor
    log_degree: Tensor
    """Of each target node."""


class Graph(NamedTuple):
    relations: list[Relation]
    paths: Tensor
    """PATHS x l x d: the weight of each pair's paths of two steps. They run through an miRNA, or through a
    disease that is a descendant, is an ancestor, is similar, or shares lncRNAs."""


def relation(source: str, target: str, matrix: NDArray[Any], device: torch.device) -> Relation:
    """Weigh each edge by the inverse square root of its target's degree."""
    index = np.stack(np.nonzero(matrix))
    received = np.bincount(index[1], minlength=matrix.shape[1])
    weight = received[index[1]] ** -0.5
    numbers = (torch.tensor(a, dtype=torch.float32, device=device) for a in (weight, np.log1p(received)))
    return Relation(source, target, torch.tensor(index, device=device), *numbers)


def both_ways(source: str, target: str, matrix: NDArray[Any], device: torch.device) -> list[Relation]:
    return [relation(source, target, matrix, device), relation(target, source, matrix.T, device)]


def graph_builder(data: Matrices, device: torch.device) -> Callable[[Floats], Graph]:
    """Return the function from the visible associations to all that the network sees."""
    others = 1 - np.eye(len(data.diseases))
    similarity, above = data.disease_similarity * others, data.disease_ancestors
    if above is None:
        least = np.sort(similarity, axis=1)[:, -SIMILAR_DISEASES:][:, :1]
        above = (similarity >= least) & (similarity > 0)
    fixed = [
        *both_ways("disease", "disease", above, device),
        *both_ways("lncrna", "mirna", data.lncrna_mirna, device),
        *both_ways("mirna", "disease", data.mirna_disease, device),
    ]
    by_mirnas = sparse.csr_array(data.lncrna_mirna) @ data.mirna_disease

    def graph(edges: Floats) -> Graph:
        known = sparse.csr_array(edges)
        steps = (above, above.T, similarity**2, (cosine(edges.T) * others) ** 2)
        paths = np.stack([by_mirnas, *(known @ step.astype(np.float32) for step in steps)])
        return Graph(
            [*both_ways("lncrna", "disease", edges, device), *fixed], torch.from_numpy(paths).to(device)
        )

    return graph


class Layer(nn.Module):
    """Each node adds up its neighbours and its degree in each relation, with weights for each relation."""

    def __init__(self, graph: list[Relation], kinds: list[str], width: int) -> None:
        super().__init__()
        self.gather = SimpleConv("sum")
        self.inputs = {kind: [n for n, r in enumerate(graph) if r.target == kind] for kind in kinds}
        self.update = nn.ModuleDict(
            {
                kind: nn.Linear(width + len(inputs) * (width + 1), width)
                for kind, inputs in self.inputs.items()
            }
        )

    def forward(self, nodes: dict[str, Tensor], graph: list[Relation]) -> dict[str, Tensor]:
        updated = {}
        for kind, inputs in self.inputs.items():
            heard = [nodes[kind]]
            for edges in (graph[n] for n in inputs):
                states = (nodes[edges.source], nodes[kind])
                heard += [self.gather(states, edges.ends, edges.weight), edges.log_degree[:, None]]
            updated[kind] = nodes[kind] + F.gelu(self.update[kind](torch.cat(heard, dim=1)))
        return updated


class Network(PairNetwork[Graph]):
    """Passes messages, then rates a pair from its two nodes' states and the paths between them.

    Diseases and miRNAs start from learnt states. An lncRNA starts from none, and is known by its edges alone.
    """

    def __init__(self, data: Matrices, graph: Graph, *, width: int, layers: int, dropout: float) -> None:
        super().__init__()
        self.dropout = dropout
        self.diseases = nn.Parameter(torch.randn(len(data.diseases), width) * 0.3)
        self.mirnas = nn.Parameter(torch.randn(len(data.mirnas), width) * 0.3)
        updated = [KINDS] * (layers - 1) + [KINDS[:2]]
        self.layers = nn.ModuleList(Layer(graph.relations, kinds, width) for kinds in updated)
        self.project = nn.ModuleDict({kind: nn.Linear(width, DECODER_WIDTH) for kind in KINDS[:2]})
        self.paths = nn.Linear(PATHS, DECODER_WIDTH)
        self.out = nn.Linear(DECODER_WIDTH, 1)

    def encode(self, graph: Graph, rng: np.random.Generator | None = None) -> list[Tensor]:
        """Return the states of the lncRNAs and of the diseases."""
        blank = self.diseases.new_zeros(graph.paths.shape[1], self.diseases.shape[1])
        nodes = dict(zip(KINDS, (blank, self.diseases, self.mirnas), strict=True))
        for layer in self.layers:
            nodes = layer(nodes, graph.relations)
            nodes = {kind: dropout(state, self.dropout, rng) for kind, state in nodes.items()}
        return [STATE_SCALE * project(nodes[kind]) for kind, project in self.project.items()]

    def decode(self, graph: Graph, states: list[Tensor], pairs: Tensor) -> Tensor:
        lncrna, disease = (state.index_select(0, ends) for state, ends in zip(states, pairs.T, strict=True))
        paths = graph.paths[:, pairs[:, 0], pairs[:, 1]].T.mul(10).log1p()
        logits: Tensor = self.out(F.gelu(lncrna + disease + lncrna * disease + self.paths(paths)))
        return logits[:, 0]

    def rate(self, view: Graph, pairs: Tensor) -> Tensor:
        states = self.encode(view)
        return torch.cat([self.decode(view, states, some) for some in torch.split(pairs, 16_384)])

    def loss(self, view: Graph, pairs: Tensor, labels: Tensor, rng: np.random.Generator) -> Tensor:
        logits = self.decode(view, self.encode(view, rng), pairs)
        return F.binary_cross_entropy_with_logits(logits, labels.to(logits.dtype))


@dataclass(frozen=True, kw_only=True)
class GNN(Method):
    """Each step hides a part of the associations from message passing, and learns to find that part."""

    summary = "A heterogeneous graph network over lncRNAs, miRNAs, diseases and the disease DAG."

    width: int = parameter(32, "Numbers in a node's state.", low=1, high=4096)
    layers: int = parameter(2, "Rounds of message passing.", low=1, high=16)
    dropout: float = parameter(0.2, "Dropout after each layer.", low=0, high=0.95)
    negatives: int = parameter(20, "Unknown pairs drawn for each known one.", low=1, high=1000)
    epochs: int = parameter(0, "Most epochs; 0 chooses by the graph's size.", low=0, high=100_000)
    learning_rate: float = parameter(0.02, "Adam's highest learning rate.", low=0, high=1)
    validation: float = parameter(0.1, "Share of the edges kept for early stopping.", low=0, high=0.5)
    patience: int = parameter(10, "Epochs without a better validation AUC before stopping.", low=1)

    def predict(self, data: Matrices) -> Prediction:
        device, edges = choose_device(self.device), data.lncrna_disease
        self._check_memory(data)
        schedule = Schedule(
            epochs=self.epochs or default_epochs(edges, 20),
            learning_rate=self.learning_rate,
            batch=sys.maxsize,
            validation=self.validation,
            patience=self.patience,
            negatives=self.negatives,
            hidden_parts=PARTS,
        )
        with repeatable(self.seed) as rng:
            graph_of = graph_builder(data, device)
            graph = graph_of(edges)
            network = Network(data, graph, width=self.width, layers=self.layers, dropout=self.dropout)
            nn.init.constant_(network.out.bias, -math.log(self.negatives))
            trace = train(network.to(device), graph_of, edges, schedule, rng)
            with torch.no_grad():
                pairs = torch.cartesian_prod(*(torch.arange(n, device=device) for n in edges.shape))
                logits = network.rate(graph, pairs).view(edges.shape)
        return Prediction(logits.cpu().double().sigmoid().numpy(), trace=trace)

    def _check_memory(self, data: Matrices) -> None:
        nodes = len(data.lncrnas) + len(data.diseases) + len(data.mirnas)
        edges = sum(np.count_nonzero(m) for m in (data.lncrna_disease, data.lncrna_mirna, data.mirna_disease))
        pairs = 130 * data.lncrna_disease.size + 60 * data.disease_similarity.size
        messages = self.layers * self.width * (60 * nodes + 24 * edges + 200 * self.width)
        batch = 30 * DECODER_WIDTH * self.negatives * np.count_nonzero(data.lncrna_disease) / PARTS
        require_memory(
            float(pairs + messages + batch), f"GNN on {nodes:,} nodes", "Use a smaller graph or width."
        )
