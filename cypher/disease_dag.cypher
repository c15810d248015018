// A disease with all that lies above it. Select a node to see its semantic_value.
// :param disease => "Stomach Neoplasms"
MATCH (disease:Lncgraph:Disease) WHERE $disease IN [disease.name, disease.id]
MATCH (disease)-[edges:IS_A*0..]->(entry:Lncgraph)
WHERE all(edge IN edges WHERE edge.tree_numbers IS NULL)
MATCH (entry)-[more:IS_A*0..]->(:Lncgraph)
WHERE all(edge IN more WHERE
  any(step IN edge.tree_numbers WHERE any(own IN entry.tree_numbers WHERE own STARTS WITH step)))
UNWIND edges + more AS edge
WITH DISTINCT edge, startNode(edge) AS child, endNode(edge) AS parent
RETURN child, edge, parent, child.semantic_value AS child_value, parent.semantic_value AS parent_value
