"""Multiview consensus graph learning (Tan et al. 2020)."""

from lncgraph.methods.mcgl.model import MCGL

__all__ = ["MCGL"]
