// The best candidates for a disease, from the latest run.
// :param disease => "Stomach Neoplasms"
MATCH (run:Lncgraph:Run) WITH run ORDER BY run.created DESC LIMIT 1
MATCH (disease:Lncgraph:Disease) WHERE $disease IN [disease.name, disease.id]
MATCH (lncrna:Lncgraph)-[edge:PREDICTED {run: run.id}]->(disease)
RETURN lncrna, edge, disease
ORDER BY edge.rank LIMIT 15
