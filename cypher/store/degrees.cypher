// Each of $ids with its degrees, in which a mention counts, and with the diseases of an lncRNA that has several.
UNWIND $ids AS id
MATCH (node:Lncgraph {id: id})
WITH node ORDER BY node.id
RETURN collect(node.id) AS ids, collect(node.name) AS names,
  collect(coalesce(node.lncrnas, 0) + coalesce(node.named_lncrnas, 0)) AS lncrnas,
  collect(coalesce(node.mirnas, 0) + coalesce(node.named_mirnas, 0)) AS mirnas,
  collect(coalesce(node.diseases, 0)) AS diseases,
  collect(CASE WHEN node:LncRNA AND node.diseases > 1
    THEN [(node)-[edge:ASSOCIATED_WITH]->(disease) WHERE edge.digest IS NOT NULL | disease.id]
    ELSE [] END) AS known
