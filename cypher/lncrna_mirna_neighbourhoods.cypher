// The lncRNAs that each miRNA interacts with.
MATCH (lncrna:Lncgraph:LncRNA)
WITH lncrna, lncrna.name AS name
MATCH (lncrna)-[edge:INTERACTS_WITH]->(mirna)
WHERE edge.digest IS NOT NULL
WITH mirna, collect(name) AS lncrnas
WHERE mirna:Lncgraph:MiRNA
RETURN mirna.name AS mirna, lncrnas
