"""Matrices in text, workbooks and MATLAB files, and the lists of names that go with unlabelled ones."""

import io
import re
import zlib
from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lncgraph.errors import LncgraphError
from lncgraph.ingest.evidence import NO
from lncgraph.ingest.files import File, cut_off
from lncgraph.ingest.tables import Cells, Sheet, main_sheet
from lncgraph.memory import require_memory
from lncgraph.paths import StrPath

Numbers = NDArray[np.float64]

_ABSENT = re.compile(rf"|{NO}|n/?a|nan|null|none|#n/a|[-–—.]", re.IGNORECASE)
_PRESENT = re.compile(r"true|t|yes|y|x|\+|[✓✔√]", re.IGNORECASE)
_TOTAL = re.compile(r"(grand |sub)?totals?:?|sum|all", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Labelled:
    """A matrix with the names of its rows and columns."""

    where: str
    values: Numbers
    rows: list[str]
    columns: list[str]
    corner: str = ""


def number(cell: str) -> float:
    """Read a matrix's cell; NaN where it is no number.

    >>> [number(cell) for cell in ("1", "0,25", "", "TRUE", "x", "25%", "glioma")]
    [1.0, 0.25, 0.0, 1.0, 1.0, 0.25, nan]
    """
    if _ABSENT.fullmatch(cell) or _PRESENT.fullmatch(cell):
        return float(bool(_PRESENT.fullmatch(cell)))
    try:
        return float(cell.replace(",", ".").replace("−", "-").removesuffix("%")) / 100 ** cell.endswith("%")
    except ValueError:
        return np.nan


def numbers(where: str, cells: Cells, lines: list[int]) -> Numbers:
    """Read a block of cells, each distinct one once."""
    codes, distinct = pd.factorize(cells.ravel())
    values: Numbers = np.array([number(cell) for cell in distinct], dtype=float)[codes].reshape(cells.shape)
    if not np.isfinite(values).all():
        row, column = np.argwhere(~np.isfinite(values))[0]
        raise LncgraphError(
            f"{where}, line {lines[row]}: {cells[row, column]!r} is not a number. "
            "Apart from its names, a matrix holds only numbers."
        )
    return values


def read_labelled(sheet: Sheet) -> Labelled:
    """Read a matrix with names in its first row and column. Totals and repeats of the header are dropped."""
    cells = sheet.cells()
    headed = [i for i, row in enumerate(cells) if i and not _TOTAL.fullmatch(row[0]) and any(row != cells[0])]
    columns = [j for j, name in enumerate(cells[0]) if j and not _TOTAL.fullmatch(name)]
    columns = [j for j in columns if cells[0, j] or any(cells[:, j])]
    values = numbers(sheet.where, cells[np.ix_(headed, columns)], [sheet.lines[i] for i in headed])
    return Labelled(sheet.where, values, list(cells[headed, 0]), list(cells[0, columns]), cells[0, 0])


def read_unlabelled(sheet: Sheet) -> Numbers:
    """Read a matrix without names. A first row and column that merely number the others are dropped."""
    sheet = sheet.without_titles()
    cells, lines = sheet.cells(), sheet.lines
    if _counts(cells[0]) or (not cells[0, 0] and _counts(cells[0, 1:])):
        if not cells[0, 0]:
            cells = cells[:, 1:]
        cells, lines = cells[1:], lines[1:]
    return numbers(sheet.where, cells, lines)


def read_mat_arrays(file: File) -> dict[str, Numbers]:
    """Read the two-dimensional numeric variables of a MATLAB file."""
    from scipy import io as matlab
    from scipy import sparse

    content = io.BytesIO(file.read())
    try:
        cells = sum(np.prod(shape, dtype=float) for _, shape, _ in matlab.whosmat(content))
        require_memory(24 * cells, f"Reading {file}", "Save the pairs as a list instead.")
        variables: dict[str, Any] = dict(matlab.loadmat(content))
    except NotImplementedError as error:
        raise LncgraphError(f"{file} is in MATLAB's 7.3 format. Save it again with `save -v7`.") from error
    except (OSError, ValueError, TypeError, IndexError, zlib.error, matlab.matlab.MatReadError) as error:
        raise cut_off(file, "its variables cannot be read") from error
    arrays = {name: v.toarray() if sparse.issparse(v) else np.asarray(v) for name, v in variables.items()}
    return {
        name: array.astype(float)
        for name, array in arrays.items()
        if array.ndim == 2 and array.dtype.kind in "biuf" and not name.startswith("__")
    }


def read_names(path: StrPath) -> list[str]:
    """Read a list of names, one a line, with or without a number before each."""
    sheet = main_sheet(path, delimiters="\t")
    rows = [[cell for cell in row if cell] for row in sheet.rows]
    if all(len(row) == 1 for row in rows):
        names = [row[0] for row in rows]
        numbered = [re.fullmatch(r'"?(\d+)"?\s*[,; ]\s*(.+)', name) for name in names[1:]]
        if not (all(numbered) and _counts([match[1] for match in numbered if match], start=(0, 1, 2))):
            return names
        rows = [re.split(r"\s*[,; ]\s*", name, maxsplit=1) for name in names]
        return [row[-1].strip('"') for row in rows]
    if len(rows) == 1:
        return rows[0]
    if Counter(map(len, rows[1:])).keys() == {2} and all(row[0].isdigit() for row in rows[1:]):
        return [row[-1] for row in rows]
    raise LncgraphError(f"{sheet.where} has several columns. A list of names has one name on each line.")


def _counts(cells: Any, start: tuple[int, ...] = (0, 1)) -> bool:
    """Tell whether cells run 0, 1, 2 or V1, V2, V3."""
    found = [cell.removeprefix("V") for cell in cells]
    return len(found) > 2 - (2 in start) * 2 and any(
        found == [str(first + step) for step in range(len(found))] for first in start
    )
