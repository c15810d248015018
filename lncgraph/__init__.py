"""Ranked, explained lncRNA-disease candidates from the public databases, in Neo4j."""

__version__ = "0.1.0"
