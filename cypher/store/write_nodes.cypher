// Create or update nodes. A null removes its property, and properties that a user added stay.
UNWIND $nodes AS properties
MERGE (node:Lncgraph {id: properties.id})
SET node:$($label), node += properties
