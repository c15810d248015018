// What is known about each stored source.
MATCH (source:Lncgraph:Source)
RETURN properties(source) AS source
ORDER BY source.name
