// The best candidates for all the diseases under a branch of MeSH, from the latest run.
// :param disease => "Digestive System Neoplasms"
MATCH (run:Lncgraph:Run) WITH run ORDER BY run.created DESC LIMIT 1
MATCH (branch:Lncgraph:Disease) WHERE $disease IN [branch.name, branch.id]
MATCH (disease:Lncgraph)-[:IS_A*0..]->(branch)
WITH DISTINCT run, disease
MATCH (lncrna:Lncgraph)-[edge:PREDICTED {run: run.id}]->(disease)
RETURN lncrna.name AS lncrna, disease.name AS disease, edge.score AS score, edge.rank AS rank
ORDER BY score DESC, disease, rank LIMIT 50
