// The neighbours that the sources give each of $ids, a row for each type of edge and kind of neighbour.
UNWIND $ids AS id
MATCH (:Lncgraph {id: id})-[edge:ASSOCIATED_WITH|INTERACTS_WITH|MENTIONED_WITH]-(other:Lncgraph)
WHERE edge.digest IS NOT NULL
RETURN id, type(edge) AS type, other:MiRNA AS mirnas, collect(other.id) AS others,
  collect(coalesce(edge.pmids, [])) AS pmids,
  collect(CASE WHEN other:Disease THEN edge.sources END) AS sources
