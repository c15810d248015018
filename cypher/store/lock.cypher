// Take the store's lock until the end of the transaction, and count the write. A reader rolls this back.
// It returns the count from before.
MATCH (store:Lncgraph:Store)
SET store.writes = store.writes + 1
RETURN store {.*, writes: store.writes - 1} AS state
