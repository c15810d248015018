// One run's best edges for each of some diseases, or else for each of some lncRNAs, or else of all.
// $by is the property to sort on.
CALL () {
  UNWIND $diseases AS id
  MATCH (disease:Lncgraph {id: id})<-[edge:PREDICTED {run: $run}]-(lncrna:Lncgraph)
  WHERE $lncrnas = [] OR lncrna.id IN $lncrnas
  RETURN id AS group, edge
  UNION ALL
  UNWIND CASE $diseases WHEN [] THEN $lncrnas ELSE [] END AS id
  MATCH (:Lncgraph {id: id})-[edge:PREDICTED {run: $run}]->(:Lncgraph)
  RETURN id AS group, edge
  UNION ALL
  UNWIND CASE $diseases + $lncrnas WHEN [] THEN [''] ELSE [] END AS group
  MATCH (disease:Lncgraph:Disease)
  CALL (disease) {
    MATCH (disease)<-[edge:PREDICTED {run: $run}]-()
    RETURN edge ORDER BY edge[$by] DESC, edge.rank LIMIT $top
  }
  RETURN group, edge
}
WITH group, edge, startNode(edge) AS lncrna, endNode(edge) AS disease
ORDER BY edge[$by] DESC, disease.id, edge.rank
WITH group, collect({
  lncrna: lncrna.name, disease: disease.name, disease_id: disease.id,
  score: edge.score, rank: edge.rank, specificity: edge.specificity,
  cold_start: lncrna.diseases = 0 OR disease.lncrnas = 0
})[..$top] AS rows
RETURN group, rows
