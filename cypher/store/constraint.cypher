// The only schema object: it indexes lncgraph's nodes and leaves all others alone.
CREATE CONSTRAINT lncgraph_id IF NOT EXISTS FOR (node:Lncgraph) REQUIRE node.id IS UNIQUE
