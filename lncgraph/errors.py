"""The one exception that stands for a mistake the user can correct."""

from collections.abc import Iterable


class LncgraphError(Exception):
    """Its message names the cause and the fix; the command line prints it without a traceback."""


def unknown_choice(what: str, found: object, allowed: Iterable[str]) -> LncgraphError:
    """Build the error for a value outside a fixed set.

    >>> print(unknown_choice("format", "xml", ["tsv", "json"]))
    Unknown format 'xml'. Choose one of: tsv, json.
    """
    return LncgraphError(f"Unknown {what} {found!r}. Choose one of: {', '.join(allowed)}.")
