// A disease's candidates that several methods put in their top 25. Run `lncgraph predict` with two methods first.
// :param disease => "Stomach Neoplasms"
MATCH (run:Lncgraph:Run) WITH collect(run.id) AS runs
MATCH (disease:Lncgraph:Disease) WHERE $disease IN [disease.name, disease.id]
MATCH (lncrna:Lncgraph)-[edge:PREDICTED]->(disease)
WHERE edge.rank <= 25 AND edge.run IN runs
WITH lncrna, edge ORDER BY edge.method
WITH lncrna, collect(edge.method) AS methods, collect(edge.rank) AS ranks, avg(edge.rank) AS mean_rank
WHERE size(methods) > 1
RETURN lncrna.name AS lncrna, methods, ranks
ORDER BY size(methods) DESC, mean_rank, lncrna
