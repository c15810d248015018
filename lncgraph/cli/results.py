"""`lncgraph demo`, `predict` and `candidates`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lncgraph import api
from lncgraph.cli.options import (
    DeviceOption,
    DiseaseOption,
    Format,
    FormatOption,
    HomeOption,
    LncrnaOption,
    MatricesOption,
    OutOption,
    ParamOption,
    RunOption,
    SeedOption,
    parse_params,
)
from lncgraph.cli.output import print_rows
from lncgraph.paths import shell_quote
from lncgraph.progress import log

if TYPE_CHECKING:
    import pandas as pd

MethodOption = Annotated[
    str,
    typer.Option(
        help="ranker, mcgl, cnndlp, gnn, degree, popularity, katzlda, biwalklda, simclda, ping, mflda, "
        "ldap or cnnlda."
    ),
]
TopOption = Annotated[int, typer.Option(help="How many to print for each disease or lncRNA, or in all.")]
SortOption = Annotated[str, typer.Option(help="score, or specificity: how far a pair stands above its fame.")]


def demo(
    method: MethodOption = "ranker", format: FormatOption = Format.TABLE, home: HomeOption = None
) -> None:
    """Run the whole job on a small bundled example."""
    from lncgraph.api.example import demo_home

    rows = api.demo(method, home=home)
    _print_candidates(rows, format)
    there = f"--home {shell_quote(demo_home(home))}"
    pair = " ".join(shell_quote(rows[side].iloc[0]) for side in ("lncrna", "disease"))
    log.info(
        "\nWhy the first?   lncgraph explain %s %s"
        "\nNeo4j Browser:   lncgraph db browser %s"
        "\nWhen finished:   lncgraph db stop %s"
        '\nOn real data:    lncgraph ingest, then lncgraph predict --disease "gastric cancer"',
        *(pair, there, there, there),
    )


def predict(
    method: MethodOption = "ranker",
    param: ParamOption = None,
    seed: SeedOption = 0,
    device: DeviceOption = "auto",
    disease: DiseaseOption = None,
    lncrna: LncrnaOption = None,
    top: TopOption = 20,
    sort: SortOption = "score",
    per_disease: Annotated[int, typer.Option(help="How many candidates to store for each disease.")] = 100,
    per_lncrna: Annotated[int, typer.Option(help="How many candidates to store for each lncRNA.")] = 5,
    scores: Annotated[Path | None, typer.Option(metavar="OUT.npz", help="Save every score.")] = None,
    matrices: MatricesOption = None,
    out: OutOption = None,
    format: FormatOption = Format.TABLE,
    home: HomeOption = None,
) -> None:
    """Score every pair, store the best and print the top."""
    rows = api.predict(
        method,
        params=parse_params(param),
        seed=seed,
        device=device,
        disease=disease,
        lncrna=lncrna,
        top=top,
        sort=sort,
        per_disease=per_disease,
        per_lncrna=per_lncrna,
        scores=scores,
        matrices=matrices,
        home=home,
    )
    _print_candidates(rows, format, out)


def candidates(
    disease: DiseaseOption = None,
    lncrna: LncrnaOption = None,
    top: TopOption = 20,
    sort: SortOption = "score",
    method: RunOption = None,
    out: OutOption = None,
    format: FormatOption = Format.TABLE,
    home: HomeOption = None,
) -> None:
    """Print stored predictions."""
    rows = api.candidates(disease=disease, lncrna=lncrna, top=top, sort=sort, method=method, home=home)
    _print_candidates(rows, format, out)


def _print_candidates(rows: "pd.DataFrame", format: Format, out: Path | None = None) -> None:
    """People get only the columns that say something."""
    title = None
    if format == Format.TABLE and out is None and len(rows):
        title = f"Candidates of {rows['method'].iloc[0]} (rank counts within the disease)"
        rows = rows.assign(note=rows["cold_start"].map({True: "cold start"}))
        rows = rows.drop(columns=["method", "cold_start", "disease_id"]).dropna(axis="columns", how="all")
    print_rows(rows, format, title=title, out=out)
