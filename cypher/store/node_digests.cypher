// Each visible node's id and the digest of its properties, for comparison with what the sources give.
MATCH (node:Lncgraph)
WHERE node.digest IS NOT NULL
RETURN collect(node.id) AS ids, collect(node.digest) AS digests
