// Take retired nodes back when a source gives them again, so that users' links lead into the graph.
MATCH (node:LncgraphRetired)
WHERE node.id IN $ids
SET node:Lncgraph
REMOVE node:LncgraphRetired
