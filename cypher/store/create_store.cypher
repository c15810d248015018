// Create the store's node. If another command is doing so, this waits for it and then breaks the constraint.
CREATE (store:Lncgraph:Store {id: 'store', format: $format, revision: 0, writes: 1, decay: $decay})
RETURN properties(store) AS state
