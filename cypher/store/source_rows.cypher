// Each source's compressed rows. They have a node of their own, so that a Source is light enough to browse.
MATCH (rows:Lncgraph:Rows)
RETURN rows.name AS name, rows.packed AS packed
