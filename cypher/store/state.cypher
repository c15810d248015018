// The store's format version, revision and decay.
MATCH (store:Lncgraph {id: 'store'})
RETURN properties(store) AS state
