// The nodes of one label that any of some ids, names or normal forms stands for.
MATCH (node:Lncgraph)
WHERE $label IN labels(node)
  AND (node.id IN $texts OR node.name IN $texts OR any(key IN node.keys WHERE key IN $keys))
RETURN node {.id, .name, .keys, .lncrnas, .diseases} AS node
