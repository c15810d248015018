"""`lncgraph export`, `query`, `status`, `backup` and `restore`."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from lncgraph import api
from lncgraph.cli.options import Format, FormatOption, HomeOption, MatricesOption, OutOption, parse_params
from lncgraph.cli.output import print_rows
from lncgraph.progress import log


def export(
    out: Annotated[
        Path, typer.Argument(help="A .npz, .mat, .pt or .graphml file, or a folder for CSV files.")
    ],
    everything: Annotated[
        bool, typer.Option("--all", help="Add the lncRNAs and diseases that have only miRNA edges.")
    ] = False,
    similarities: Annotated[
        bool, typer.Option("--similarities", help="Add the functional, Gaussian and cosine similarities.")
    ] = False,
    decay: Annotated[float | None, typer.Option(help="A semantic decay other than the graph's.")] = None,
    matrices: MatricesOption = None,
    home: HomeOption = None,
) -> None:
    """Write the graph as matrices or GraphML."""
    data = api.export(
        out, everything=everything, similarities=similarities, decay=decay, matrices=matrices, home=home
    )
    log.info(
        "Wrote %s lncRNAs, %s diseases and %s miRNAs to %s.",
        *(f"{len(axis):,}" for axis in (data.lncrnas, data.diseases, data.mirnas)),
        out,
    )


def query(
    cypher: Annotated[
        str | None, typer.Argument(help="Cypher, or a shipped query's name. With neither, they are listed.")
    ] = None,
    param: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="A parameter, as text or JSON. Repeatable.")
    ] = None,
    out: OutOption = None,
    format: FormatOption = Format.TABLE,
    home: HomeOption = None,
) -> None:
    """Run a read-only Cypher query."""
    params = {name: _json_or_text(value) for name, value in parse_params(param).items()}
    print_rows(api.queries() if cypher is None else api.query(cypher, params, home=home), format, out=out)


def _json_or_text(value: str) -> Any:
    try:
        return json.loads(value)
    except ValueError:
        return value


def status(format: FormatOption = Format.TABLE, home: HomeOption = None) -> None:
    """Show what is stored, and whether predictions are stale."""
    rows = api.status(home=home)
    if "source" not in rows["type"].tolist():
        log.info("The graph is empty. `lncgraph ingest` loads the public databases.")
    if format == Format.TABLE:
        notes = rows.pop("stale").map({True: "STALE, predict again. ", False: "Up to date. "}).fillna("")
        rows = rows.assign(detail=notes + rows["detail"])
    print_rows(rows, format)


def backup(out: Annotated[Path, typer.Argument(metavar="OUT.zip")], home: HomeOption = None) -> None:
    """Save the whole graph, with its evidence and runs."""
    saved = api.backup(out, home=home)["type"].tolist()
    log.info("Saved %d sources and %d runs to %s.", saved.count("source"), saved.count("run"), out)


def restore(
    file: Annotated[Path, typer.Argument(metavar="BACKUP.zip")],
    replace: Annotated[
        bool, typer.Option("--replace", help="Drop the sources and runs that are there now.")
    ] = False,
    home: HomeOption = None,
) -> None:
    """Load a backup into any server."""
    restored = api.restore(file, replace=replace, home=home)["type"].tolist()
    log.info("Restored %d sources and %d runs.", restored.count("source"), restored.count("run"))
