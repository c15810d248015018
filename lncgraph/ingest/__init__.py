"""From files to sources, and from sources to the graph that they describe. Nothing here talks to Neo4j."""
