// The lncRNAs whose curated text names each miRNA, with the papers.
MATCH (lncrna:Lncgraph:LncRNA)-[edge:MENTIONED_WITH]->(mirna:Lncgraph:MiRNA)
WHERE edge.digest IS NOT NULL
RETURN mirna.name AS mirna, collect(lncrna.name) AS lncrnas, collect(coalesce(edge.pmids, [])) AS pmids
