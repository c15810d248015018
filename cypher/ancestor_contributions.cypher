// What each term of a disease's DAG contributes to it (Wang et al. 2010): the decay to the power of the
// fewest steps up. The disease itself contributes 1, and the sum is its semantic value.
// :param diseases => ["MESH:D013274"]
// :param decay => 0.5
UNWIND $diseases AS id
MATCH (disease:Lncgraph {id: id})
CALL (disease) {
  // Outside MeSH, every parent counts. This ends at the disease itself if it is a MeSH descriptor.
  MATCH path = (disease)-[edges:IS_A*0..]->(entry:Lncgraph)
  WHERE all(edge IN edges WHERE edge.tree_numbers IS NULL AND edge.digest IS NOT NULL)
  WITH entry, min(length(path)) AS below
  // Inside MeSH, only the edges on the entry's own tree numbers count.
  MATCH path = (entry)-[edges:IS_A*0..]->(term)
  WHERE all(edge IN edges WHERE
    any(step IN edge.tree_numbers WHERE any(own IN entry.tree_numbers WHERE own STARTS WITH step)))
  WITH term, min(below + length(path)) AS steps
  ORDER BY steps, term.id
  RETURN collect(term.id) AS terms, collect($decay ^ steps) AS contributions
}
RETURN id AS disease, terms, contributions, reduce(sum = 0.0, c IN contributions | sum + c) AS semantic_value
