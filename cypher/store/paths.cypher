// The paths that support lncRNA-disease pairs: through a miRNA, through another lncRNA that shares
// diseases with this one, and through the lncRNA's other diseases. As in a degree-weighted path count,
// every edge weighs (the product of its two ends' degrees) to the power -0.4, so hubs count less.
// `lncgraph explain` multiplies the third kind by the semantic similarity of the two diseases.
UNWIND $pairs AS pair
MATCH (lncrna:Lncgraph {id: pair[0]}), (disease:Lncgraph {id: pair[1]})
CALL (lncrna) {
  MATCH (lncrna)-[edge:ASSOCIATED_WITH]->(other:Lncgraph)
  WHERE edge.digest IS NOT NULL
  RETURN collect(other) AS known
}
CALL (lncrna, disease, known) {
  MATCH (lncrna)-[first:INTERACTS_WITH|MENTIONED_WITH]->(mirna:Lncgraph)-[second:ASSOCIATED_WITH]->(disease)
  WHERE first.digest IS NOT NULL AND second.digest IS NOT NULL
  WITH mirna, second, collect(first) AS firsts
  WITH mirna, second, firsts, [edge IN firsts WHERE edge:INTERACTS_WITH] <> [] AS curated
  RETURN CASE WHEN curated THEN 'miRNA' ELSE 'named miRNA' END AS kind, mirna AS via, [] AS shared,
    (1.0 * (lncrna.mirnas + lncrna.named_mirnas) * (mirna.lncrnas + mirna.named_lncrnas)
      * mirna.diseases * disease.mirnas) ^ -0.4 AS weight,
    reduce(all = [], edge IN firsts | all + coalesce(edge.pmids, [])) AS lncrna_pmids,
    coalesce(second.pmids, []) AS disease_pmids
  UNION ALL
  MATCH (disease)<-[last:ASSOCIATED_WITH]-(peer:Lncgraph:LncRNA)
  WHERE peer.diseases > 1 AND peer <> lncrna AND last.digest IS NOT NULL
  MATCH (peer)-[middle:ASSOCIATED_WITH]->(common)
  WHERE common IN known AND common <> disease AND middle.digest IS NOT NULL
  WITH peer, last, common ORDER BY common.lncrnas, common.id
  RETURN 'similar lncRNA' AS kind, peer AS via, collect([common.id, common.name]) AS shared,
    sum((1.0 * lncrna.diseases * common.lncrnas ^ 2 * peer.diseases ^ 2 * disease.lncrnas) ^ -0.4) AS weight,
    [] AS lncrna_pmids, coalesce(last.pmids, []) AS disease_pmids
  UNION ALL
  MATCH (lncrna)-[edge:ASSOCIATED_WITH]->(other:Lncgraph)
  WHERE edge.digest IS NOT NULL
  RETURN CASE other WHEN disease THEN 'known' ELSE 'related disease' END AS kind, other AS via,
    CASE other WHEN disease THEN [source IN edge.sources | [source, source]] ELSE [] END AS shared,
    (1.0 * lncrna.diseases * other.lncrnas) ^ -0.4 AS weight,
    coalesce(edge.pmids, []) AS lncrna_pmids, [] AS disease_pmids
}
RETURN pair[0] AS lncrna, pair[1] AS disease, kind, via.id AS via_id, via.name AS via, shared, weight,
  lncrna_pmids, disease_pmids
