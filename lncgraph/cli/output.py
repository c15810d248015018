"""Printing rows to standard output."""

import sys
from typing import TYPE_CHECKING, Any

from lncgraph.cli.options import Format

if TYPE_CHECKING:
    import pandas as pd

_WRAPPED_ROWS = 500
"""Rich lays out about a thousand rows a second, so longer tables are printed without wrapping."""


def print_rows(frame: "pd.DataFrame", format: Format, *, title: str | None = None) -> None:
    """Print a table for people, or TSV or JSON for programs. Only the first kind shows the title."""
    from lncgraph.tables import to_delimited, to_json

    if format == Format.TABLE:
        _print_table(frame, title)
    else:
        sys.stdout.write(to_json(frame) if format == Format.JSON else to_delimited(frame, "\t"))


def _print_table(frame: "pd.DataFrame", title: str | None) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    cells = frame.astype(object).map(_cell)
    if len(cells) > _WRAPPED_ROWS:
        print(cells.to_string(index=False))
        return
    console = Console(width=None if sys.stdout.isatty() else 100_000)
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for name, dtype in frame.dtypes.items():
        table.add_column(Text(str(name)), justify="right" if dtype.kind in "iuf" else "left", overflow="fold")
    for row in cells.itertuples(index=False):
        table.add_row(*map(Text, row))
    if title:
        console.print(Text(title, style="bold"))
    console.print(table)


def _cell(value: Any) -> str:
    import pandas as pd

    from lncgraph.tables import flatten

    value = flatten(value)
    if value is None or pd.isna(value):
        return ""
    text = f"{value:.4g}" if isinstance(value, float) and abs(value) < 1000 else str(value)
    return "".join(character if character.isprintable() else " " for character in text)
