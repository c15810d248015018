"""CNNDLP (Xuan et al. 2019): attention, convolution and an autoencoder over a pair's adjacent edges."""

from lncgraph.methods.cnndlp.method import CNNDLP

__all__ = ["CNNDLP"]
