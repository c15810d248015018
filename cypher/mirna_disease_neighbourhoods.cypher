// Each disease's known miRNAs, with the papers behind each.
MATCH (mirna:Lncgraph:MiRNA)
WITH mirna, mirna.name AS name
MATCH (mirna)-[edge:ASSOCIATED_WITH]->(disease)
WHERE edge.digest IS NOT NULL
WITH disease, collect(name) AS mirnas, collect(coalesce(edge.pmids, [])) AS pmids
WHERE disease:Lncgraph:Disease
RETURN disease.id AS disease, mirnas, pmids
