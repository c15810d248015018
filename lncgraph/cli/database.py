"""`lncgraph db start`, `stop` and `browser`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from lncgraph import api
from lncgraph.cli.options import HomeOption
from lncgraph.progress import log

app = typer.Typer(no_args_is_help=True, rich_markup_mode=None, help="The local Neo4j server and its Browser.")


@app.command()
def start(home: HomeOption = None) -> None:
    """Start the local server. Other commands do so when they need it."""
    address = api.db_start(home=home)
    print(f"Bolt:      {address.uri}\nBrowser:   {address.browser}\nUser:      {address.user}")
    print(f"Password:  in {address.password_file}")


@app.command()
def stop(home: HomeOption = None) -> None:
    """Stop the local server. The graph stays on disk."""
    log.info("Stopped Neo4j." if api.db_stop(home=home) else "Neo4j was not running.")


@app.command()
def browser(
    open: Annotated[bool, typer.Option(help="Open a window, or only print the address.")] = True,
    guide: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="Only write the guide and style, for your own server."),
    ] = None,
    home: HomeOption = None,
) -> None:
    """Open Neo4j Browser, styled and with a guide of queries."""
    address = api.db_browser(guide=guide, open=False, home=home)
    if address is None:
        log.info("Wrote the guide and the style to %s. Its README.txt says how to use them.", guide)
        return
    # A terminal has one reader. A pipe or a log may have others.
    password = address.password if sys.stdout.isatty() else f"in {address.password_file}"
    print(f"Browser:   {address.browser}\nUser:      {address.user}\nPassword:  {password}", flush=True)
    if open:  # Last, because a text-mode browser takes over the terminal.
        api.db_browser(home=home)
