// Record that the graph changed, which makes the stored runs stale.
MATCH (store:Lncgraph:Store)
SET store.revision = store.revision + 1, store.decay = $decay
RETURN properties(store) AS state
