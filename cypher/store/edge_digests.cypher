// The digest of every edge that came from a source. An edge without one is a prediction or a user's own.
MATCH (:Lncgraph)-[edge]->()
WHERE type(edge) IN $types
RETURN collect(edge.digest) AS digests
