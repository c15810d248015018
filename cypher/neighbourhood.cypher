// An lncRNA's neighbourhood in the bipartite graph: its best-supported diseases, and their best-supported lncRNAs.
// :param lncrna => "MALAT1"
MATCH (lncrna:Lncgraph:LncRNA) WHERE $lncrna IN [lncrna.name, lncrna.id]
MATCH (lncrna)-[edge:ASSOCIATED_WITH]->(disease:Lncgraph)
WITH lncrna, edge, disease ORDER BY size(edge.pmids) DESC, disease.id LIMIT 6
OPTIONAL CALL (lncrna, disease) {
  MATCH (other:Lncgraph:LncRNA)-[its:ASSOCIATED_WITH]->(disease) WHERE other <> lncrna
  RETURN other, its ORDER BY size(its.pmids) DESC, other.id LIMIT 4
}
RETURN lncrna, edge, disease, other, its
