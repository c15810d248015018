"""CNNDLP's parameters, and the run that it shares with CNNLDA."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass

import numpy as np
import torch
from torch import nn

from lncgraph.matrices import Floats, Matrices
from lncgraph.memory import require_memory
from lncgraph.methods.base import Method, parameter
from lncgraph.methods.cnndlp.embedding import embed, left_similarities, right_similarities
from lncgraph.methods.cnndlp.layers import Branch, EdgeAttention
from lncgraph.methods.cnndlp.network import FILTERS, Embeddings, Network, TwoBranches
from lncgraph.methods.cnndlp.reasons import AttendedPrediction
from lncgraph.methods.cnndlp.storage import SavedModel, reserved, save_model
from lncgraph.methods.neural import Schedule, choose_device, default_epochs, repeatable, train

HIDDEN_PARTS = 5
WIDE = 4096
MOST_EPOCHS = 12
TRAINING_BUDGET = 3.5e8
"""The default number of epochs keeps epochs x edges x nodes under this: a few minutes on a laptop."""


@dataclass(frozen=True, kw_only=True)
class ConvolutionalMethod(Method):
    """Trains or loads a network of two branches, and scores all pairs with it."""

    reasons_title = "Attention on the edges that join the pair"

    stride: int = parameter(2, "Stride of the pooling layers.", choices=(1, 2))
    dropout: float = parameter(0.25, "Dropout before the fully connected layers.", low=0, high=0.95)
    mask: str = parameter(
        "none",
        "What a training pair's input hides: nothing, its label, or its edge from the similarities too.",
        choices=("none", "label", "edge"),
    )
    epochs: int = parameter(0, "Most epochs; 0 chooses by the graph's size.", low=0, high=10_000)
    learning_rate: float = parameter(0.01, "Adam's highest learning rate.", low=0, high=1)
    batch: int = parameter(0, "Pairs in a batch; 0 chooses by the graph's size.", low=0, high=65_536)
    validation: float = parameter(0.1, "Share of the edges kept for early stopping.", low=0, high=0.5)
    patience: int = parameter(5, "Epochs without a better validation AUC before stopping.", low=1)
    save: str = parameter("", "File to write the trained model to (.npz).")
    load: str = parameter("", "File of a saved model, to score with in place of training.")

    @abstractmethod
    def network(self, sizes: Sequence[int]) -> TwoBranches:
        """Build the untrained network for the numbers of lncRNAs, diseases and miRNAs."""

    @abstractmethod
    def embedder(self, data: Matrices, device: torch.device) -> Callable[[Floats], Embeddings]:
        """Return the function from the visible associations to the two branches' embeddings."""

    def branch(self, sizes: Sequence[int], attention: nn.Module | None, filters: Sequence[int]) -> Branch:
        return Branch(sizes, attention, filters, stride=self.stride, dropout=self.dropout)

    def predict(self, data: Matrices) -> AttendedPrediction:
        saved = SavedModel.open(self.load, self, data) if self.load else None
        method = saved.configure(self) if saved else self
        with repeatable(self.seed) as rng:
            with reserved(self.save) if self.save else nullcontext() as draft:
                network, view, trace = method.fit(data, rng, saved)
                if draft:
                    save_model(draft, method, network, data)
            return AttendedPrediction(network.score_all(view), data, network.left, view[0], trace=trace)

    def fit(
        self, data: Matrices, rng: np.random.Generator, saved: SavedModel | None = None
    ) -> tuple[TwoBranches, Embeddings, list[float]]:
        """Return the trained network, its input with all edges visible, and the loss of each epoch."""
        device = choose_device(self.device)
        sizes = (len(data.lncrnas), len(data.diseases), len(data.mirnas))
        self._check_memory(sizes)
        network, view_of = self.network(sizes).to(device), self.embedder(data, device)
        trace = []
        if saved:
            saved.fill(network)
        else:
            trace = train(
                network, view_of, data.lncrna_disease, self._schedule(data.lncrna_disease, sum(sizes)), rng
            )
        return network, view_of(data.lncrna_disease), trace

    def _schedule(self, edges: Floats, width: int) -> Schedule:
        affordable = int(TRAINING_BUDGET / (1 + np.count_nonzero(edges) * width))
        return Schedule(
            epochs=self.epochs or default_epochs(edges, min(MOST_EPOCHS, affordable)),
            learning_rate=self.learning_rate,
            batch=self._batch(width),
            validation=self.validation,
            patience=self.patience,
            hidden_parts=HIDDEN_PARTS if self.mask == "edge" else 0,
        )

    def _batch(self, width: int) -> int:
        """On a wide graph, the feature maps of 32 pairs take longer to allocate than to compute."""
        return self.batch or (32 if width <= WIDE else 16)

    def _check_memory(self, sizes: Sequence[int]) -> None:
        width = sum(sizes)
        embeddings, similarities = 20 * (sizes[0] + sizes[1]) * width, 24 * max(sizes) ** 2
        activations = 5_000 * self._batch(width) * width / self.stride**2
        require_memory(
            embeddings + similarities + activations,
            f"{type(self).__name__} on {width:,} nodes",
            "Use a smaller graph or batch, or the method gnn.",
        )


@dataclass(frozen=True, kw_only=True)
class CNNDLP(ConvolutionalMethod):
    """docs/cnndlp.md lists the choices made where the paper is silent, and the departures from it."""

    summary = "A convolutional network with edge attention, beside a convolutional autoencoder."
    citation = (
        "Xuan et al. (2019). CNNDLP: a method based on convolutional autoencoder and convolutional neural "
        "network with adjacent edge attention for predicting lncRNA-disease associations."
    )

    alpha: float = parameter(0.9, "Weight of diseases, against miRNAs, in lncRNA similarity.", low=0, high=1)
    beta: float = parameter(0.8, "Weight of lncRNAs, against miRNAs, in disease similarity.", low=0, high=1)
    mix: float = parameter(0.3, "Weight of the left branch in the score: the paper's lambda.", low=0, high=1)
    attention: bool = parameter(True, "Whether the left branch attends to edges.")
    reconstruction: float = parameter(1.0, "Weight of the autoencoder's loss.", low=0, high=1e6)
    similarity: str = parameter(
        "scaled", "Form of Ping's similarities.", choices=("scaled", "increasing", "published")
    )

    def network(self, sizes: Sequence[int]) -> Network:
        attention = EdgeAttention(sum(sizes))
        return Network(
            self.branch(sizes, attention if self.attention else None, FILTERS),
            self.branch(sizes, None, FILTERS),
            mask=self.mask == "label",
            mix=self.mix,
            reconstruction=self.reconstruction,
        )

    def embedder(self, data: Matrices, device: torch.device) -> Callable[[Floats], Embeddings]:
        left = left_similarities(data)
        right = right_similarities(data, alpha=self.alpha, beta=self.beta, form=self.similarity)
        return lambda edges: [embed(data, edges, similarities, device) for similarities in (left, right)]
