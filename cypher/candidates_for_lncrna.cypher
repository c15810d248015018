// The best candidate diseases for an lncRNA, from the latest run.
// :param lncrna => "MALAT1"
MATCH (run:Lncgraph:Run) WITH run ORDER BY run.created DESC LIMIT 1
MATCH (lncrna:Lncgraph:LncRNA) WHERE $lncrna IN [lncrna.name, lncrna.id]
MATCH (lncrna)-[edge:PREDICTED {run: run.id}]->(disease:Lncgraph)
RETURN lncrna, edge, disease
ORDER BY edge.score DESC LIMIT 15
