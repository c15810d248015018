"""The default predictor, which learns from the graph itself. docs/ranker.md describes it."""

from lncgraph.methods.ranker.method import Ranker

__all__ = ["Ranker"]
