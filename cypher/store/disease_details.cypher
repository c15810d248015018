// Diseases' names, and the similarities that an ingested matrix gives for them.
UNWIND $diseases AS id
MATCH (disease:Lncgraph {id: id})
CALL (disease) {
  MATCH (disease)-[edge:SIMILAR_TO]->(other:Lncgraph)
  WHERE edge.digest IS NOT NULL
  RETURN collect(other.id) AS others, collect(edge.similarity) AS similarities
}
RETURN id, disease.name AS name, coalesce(disease.similarity_sources, []) AS matrices, others, similarities
