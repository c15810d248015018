from lncgraph.ingest.read import read_sources


def read_one(path, **options):
    (source,) = read_sources([path], **options)
    return source


def cells(source, *columns):
    """The rows as tuples: by default, of the two ends of each edge."""
    return list(source.rows[list(columns or source.kind.split("-"))].itertuples(index=False, name=None))
