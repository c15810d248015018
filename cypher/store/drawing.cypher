// The edges of a GraphML export, by the node that they end at: evidence, predictions, and the DAG above
// the diseases that have evidence.
OPTIONAL MATCH (run:Lncgraph:Run)
WITH collect(run.id) AS runs
CALL (runs) {
  MATCH (start:Lncgraph)-[edge:ASSOCIATED_WITH|INTERACTS_WITH|MENTIONED_WITH|PREDICTED]->(end:Lncgraph)
  WHERE edge.digest IS NOT NULL OR edge.run IN runs
  RETURN start, edge, end
  UNION ALL
  MATCH (disease:Lncgraph:Disease)-[:IS_A*0..]->(start:Lncgraph)
  WHERE disease.lncrnas + disease.mirnas > 0
  WITH DISTINCT start
  MATCH (start)-[edge:IS_A]->(end:Lncgraph)
  WHERE edge.digest IS NOT NULL
  RETURN start, edge, end
}
RETURN end.id AS end, type(edge) AS type,
  collect([start.id, edge.sources, edge.pmids, edge.method, edge.score, edge.rank, edge.specificity]) AS edges
