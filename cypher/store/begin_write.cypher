// Take the store's lock until the end of the transaction, creating the store if it is new.
MERGE (store:Lncgraph {id: 'store'})
ON CREATE SET store:Store, store.format = $format, store.revision = 0, store.writes = 0, store.decay = $decay
SET store.writes = store.writes + 1
RETURN properties(store) AS state
