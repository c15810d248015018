// Create edges of one type from column lists. A null column or cell leaves its property out.
// Each node is looked up once; $starts and $ends are positions in $ids.
UNWIND $ids AS id
OPTIONAL MATCH (node:Lncgraph {id: id})
WITH collect([node]) AS nodes, $columns AS column
UNWIND range(0, size($starts) - 1) AS i
WITH i, column, nodes[$starts[i]][0] AS start, nodes[$ends[i]][0] AS end
WHERE start IS NOT NULL AND end IS NOT NULL
CREATE (start)-[:$($type) {
  sources: column.sources[i], pmids: column.pmids[i], spellings: column.spellings[i],
  directions: column.directions[i], methods: column.methods[i], tags: column.tags[i],
  bulk_pmids: column.bulk_pmids[i], tree_numbers: column.tree_numbers[i], similarity: column.similarity[i],
  digest: column.digest[i],
  method: column.method[i], run: column.run[i], score: column.score[i], rank: column.rank[i],
  specificity: column.specificity[i], reasons: column.reasons[i], reason_weights: column.reason_weights[i]
}]->(end)
