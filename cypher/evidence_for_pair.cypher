// Evidence for a pair: its own edges, the miRNAs between the two, and the lncRNA's diseases nearby in the DAG.
// :param lncrna => "MALAT1"
// :param disease => "Stomach Neoplasms"
MATCH (lncrna:Lncgraph:LncRNA) WHERE $lncrna IN [lncrna.name, lncrna.id]
WITH lncrna LIMIT 1
MATCH (disease:Lncgraph:Disease) WHERE $disease IN [disease.name, disease.id]
CALL (lncrna, disease) {
  MATCH path = (lncrna)-[:ASSOCIATED_WITH|PREDICTED]->(disease)
  RETURN path
  UNION
  MATCH path = (lncrna)-[:INTERACTS_WITH|MENTIONED_WITH]->(mirna:Lncgraph)-[:ASSOCIATED_WITH]->(disease)
  RETURN path ORDER BY mirna.diseases, mirna.id LIMIT 6
  UNION
  MATCH path = (disease)-[:IS_A*1..2]-(near:Lncgraph)<-[:ASSOCIATED_WITH]-(lncrna)
  RETURN path ORDER BY length(path), near.lncrnas, near.id LIMIT 5
}
RETURN path
