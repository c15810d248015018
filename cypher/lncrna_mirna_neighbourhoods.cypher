// The lncRNAs that each miRNA interacts with.
MATCH (lncrna:Lncgraph:LncRNA)-[edge:INTERACTS_WITH]->(mirna:Lncgraph:MiRNA)
WHERE edge.digest IS NOT NULL
RETURN mirna.name AS mirna, collect(lncrna.name) AS lncrnas
