// The edges among some nodes, and how the $related diseases reach $disease through the DAG.
// :param nodes => []
// :param disease => ""
// :param related => []
MATCH (node:Lncgraph) WHERE node.id IN $nodes
WITH collect(node) AS nodes
UNWIND nodes AS a
MATCH path = (a)-[:ASSOCIATED_WITH|INTERACTS_WITH|MENTIONED_WITH|PREDICTED]->(b)
WHERE b IN nodes
RETURN path
UNION
MATCH (a:Lncgraph:Disease), (b:Lncgraph {id: $disease}) WHERE a.id IN $related
MATCH path = shortestPath((a)-[:IS_A*..8]-(b))
RETURN path
