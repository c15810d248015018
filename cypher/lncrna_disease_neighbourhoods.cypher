// Each disease's known lncRNAs, with the papers and the kinds of evidence behind each.
MATCH (lncrna:Lncgraph:LncRNA)-[edge:ASSOCIATED_WITH]->(disease:Lncgraph:Disease)
WHERE edge.digest IS NOT NULL
RETURN disease.id AS disease, collect(lncrna.name) AS lncrnas, collect(coalesce(edge.pmids, [])) AS pmids,
  collect(coalesce(edge.tags, [])) AS tags, collect(coalesce(edge.directions, [])) AS directions
