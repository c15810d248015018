// Delete the edges that the sources no longer give.
MATCH (:Lncgraph)-[edge]->()
WHERE edge.digest IN $digests
DELETE edge
