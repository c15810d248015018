// Each disease's known miRNAs, with the papers behind each.
MATCH (mirna:Lncgraph:MiRNA)-[edge:ASSOCIATED_WITH]->(disease:Lncgraph:Disease)
WHERE edge.digest IS NOT NULL
RETURN disease.id AS disease, collect(mirna.name) AS mirnas, collect(coalesce(edge.pmids, [])) AS pmids
