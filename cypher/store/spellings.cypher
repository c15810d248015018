// Every node of one label with its synonyms and degrees.
MATCH (node:Lncgraph)
WHERE $label IN labels(node)
RETURN collect(node.id) AS ids, collect(node.name) AS names, collect(coalesce(node.synonyms, [])) AS synonyms,
  collect(coalesce(node.lncrnas, 0)) AS lncrnas, collect(coalesce(node.diseases, 0)) AS diseases
