// Record a run.
CREATE (run:Lncgraph:Run)
SET run = $run
