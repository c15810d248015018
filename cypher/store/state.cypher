// The store's format version, revision and decay.
MATCH (store:Lncgraph:Store)
RETURN properties(store) AS state
