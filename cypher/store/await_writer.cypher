// Wait for the store's lock, then read its state. The caller rolls back, so nothing is written.
MATCH (store:Lncgraph {id: 'store'})
SET store.lock = true
RETURN properties(store) AS state
