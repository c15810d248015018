"""The one exception that stands for a mistake the user can correct."""

from collections.abc import Iterable, Mapping


class LncgraphError(Exception):
    """Its message names the cause and the fix; the command line prints it without a traceback."""


def unknown_choice(what: str, found: object, allowed: Iterable[str]) -> LncgraphError:
    """Build the error for a value outside a fixed set.

    >>> print(unknown_choice("format", "xml", ["tsv", "json"]))
    Unknown format 'xml'. Choose one of: tsv, json.
    """
    return LncgraphError(f"Unknown {what} {found!r}. Choose one of: {', '.join(allowed)}.")


def unknown_name(label: str, found: str, spellings: Mapping[str, str], advice: str = "") -> LncgraphError:
    """Build the error for an lncRNA or disease that is not there. `spellings` maps synonyms to names.

    >>> print(unknown_name("LncRNA", "malta1", {"MALAT1": "MALAT1", "H19": "H19"}))
    There is no lncRNA called 'malta1'. Did you mean: MALAT1?
    """
    from rapidfuzz import fuzz, process, utils

    near = process.extract(
        found,
        list(spellings),
        scorer=fuzz.token_sort_ratio,
        processor=utils.default_process,
        limit=30,
        score_cutoff=65,
    )
    names = list(dict.fromkeys(spellings[spelling] for spelling, _, _ in near))[:4]
    hint = f"Did you mean: {'; '.join(names)}?" if names else advice or "Check the spelling."
    return LncgraphError(
        f"There is no {'lncRNA' if label == 'LncRNA' else 'disease'} called {found!r}. {hint}"
    )
