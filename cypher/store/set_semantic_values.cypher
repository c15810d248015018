// Store the semantic values that ancestor_contributions derived.
UNWIND range(0, size($diseases) - 1) AS i
MATCH (disease:Lncgraph {id: $diseases[i]})
WHERE disease.semantic_value IS NULL OR disease.semantic_value <> $values[i]
SET disease.semantic_value = $values[i]
