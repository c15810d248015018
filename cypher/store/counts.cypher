// How many nodes and edges came from the sources. Nodes hold their degrees, so no edge is read.
MATCH (node:Lncgraph)
WITH node, node:LncRNA AS lncrna, node:MiRNA AS mirna, node:Disease AS disease
RETURN count(CASE WHEN lncrna THEN 1 END) AS lncrnas,
  count(CASE WHEN mirna THEN 1 END) AS mirnas,
  count(CASE WHEN disease THEN 1 END) AS diseases,
  count(CASE WHEN disease AND node.lncrnas > 0 THEN 1 END) AS diseases_with_lncrnas,
  sum(CASE WHEN lncrna THEN node.diseases END) AS lncrna_disease,
  sum(CASE WHEN lncrna THEN node.mirnas END) AS lncrna_mirna,
  sum(CASE WHEN mirna THEN node.diseases END) AS mirna_disease
