// Find an lncRNA, a miRNA or a disease by any part of a name or synonym. The other queries take its name or id.
// :param text => "gastric cancer"
MATCH (node:Lncgraph)
WHERE node.digest IS NOT NULL
  AND any(spelling IN [node.name] + coalesce(node.synonyms, []) WHERE toLower(spelling) CONTAINS toLower($text))
RETURN node.name AS name, node.id AS id, [label IN labels(node) WHERE label <> 'Lncgraph'][0] AS type,
  coalesce(node.lncrnas, node.diseases) AS associations
ORDER BY associations DESC, name LIMIT 25
