// Describe every source, and store the rows of those that are new or changed.
UNWIND $sources AS properties
MERGE (source:Lncgraph {id: 'source:' + properties.name})
SET source:Source, source += properties
WITH source.name AS name
WHERE $packed[name] IS NOT NULL
MERGE (rows:Lncgraph {id: 'rows:' + name})
SET rows:Rows, rows.name = name, rows.packed = $packed[name]
