// Record that the graph changed, which makes the stored runs stale.
MATCH (store:Lncgraph {id: 'store'})
SET store.revision = store.revision + 1, store.decay = $decay
RETURN properties(store) AS state
