// What a GraphML export says about each node.
UNWIND $ids AS id
MATCH (node:Lncgraph {id: id})
RETURN id, [label IN labels(node) WHERE label IN ['LncRNA', 'MiRNA', 'Disease']][0] AS type, node.name AS name,
  node.semantic_value AS semantic_value
