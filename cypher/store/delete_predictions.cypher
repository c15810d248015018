// Delete one run's edges.
MATCH (:Lncgraph:Disease)<-[edge:PREDICTED {run: $run}]-()
DELETE edge
