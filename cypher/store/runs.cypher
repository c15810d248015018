// The stored runs, latest first.
MATCH (run:Lncgraph:Run)
RETURN properties(run) AS run
ORDER BY run.created DESC, run.method
