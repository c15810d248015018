"""A lab's own tables: lists of pairs with or without a header, matrices, and corrections to names."""

import math
import re
from collections.abc import Sequence

from lncgraph.errors import LncgraphError
from lncgraph.ingest.axes import KIND_ADVICE, assign_ends, fit, likeness
from lncgraph.ingest.evidence import LABELS, PREDICTED
from lncgraph.ingest.files import File, Unrecognised
from lncgraph.ingest.layouts import apply_layout, find_header, header_key, with_header
from lncgraph.ingest.loaders import Filter, Layout
from lncgraph.ingest.matrix_files import number, read_labelled, read_mat_arrays, read_unlabelled
from lncgraph.ingest.own_matrices import SIMILARITY, label, matrix_rows
from lncgraph.ingest.rows import Hints, Rows
from lncgraph.ingest.source import COLUMNS, EDGE_KINDS
from lncgraph.ingest.tables import TOP_ROWS, Sheet
from lncgraph.progress import log


def _named(*words: str) -> list[str]:
    return [word + suffix for word in words for suffix in ("", "s", "name", "symbol", "term")]


_HEADERS = {
    "lncrna": _named("lncrna", "lnc", "lincrna", "lncrnagene", "longnoncodingrna"),
    "mirna": _named("mirna", "mir", "microrna", "maturemirna"),
    "disease": [*_named("disease", "cancer", "phenotype", "disorder", "condition", "trait"), "cancertype"],
    "lncrna_id": ["lncrnaid", "hgncid", "ensemblid", "ensemblgeneid", "ensembl"],
    "mirna_id": ["mirnaid", "miraccession", "mirbaseid", "mirnaaccession"],
    "disease_id": ["diseaseid", "meshid", "mesh", "doid"],
    "pmid": ["pmid", "pmids", "pubmedid", "pubmedids", "pubmed"],
    "direction": ["direction", "regulation", "regulated", "dysregulation", "expression", "expressionpattern"],
    "method": ["method", "methods", "validatedmethod", "assay", "experiment"],
    "text": ["text", "description", "notes", "note", "comment", "comments"],
    "species": ["species", "organism", "taxon", "taxid", "taxonid"],
    "rna_type": ["rnatype", "ncrnatype", "ncrnacategory", "biotype", "genetype", "category", "type"],
    "support": ["evidence", "evidencetype", "support", "status", "type", "source"],
    "label": ["label", "association", "associated", "interaction", "known", "value", "weight"],
}
"""The headers that are understood, as `header_key` writes them."""

_ANY_RNA = [*_named("gene", "rna", "ncrna", "transcript"), "symbol", "name"]
_VAGUE = re.compile(
    r"source|target|from|to|head|tail|subject|object|id|[xyab]|(v|x|col|column|var|node|field)\d|[01]"
    r"|(lnc|mi|micro|nc)?rna.{0,12}|disease(?!of|by).{0,12}"
)
_CORRECTIONS = Layout(
    kind="corrections",
    columns={column: [column] for column in COLUMNS["corrections"]},
    leave_out=[Filter(reason="no name", column="name", pattern=r"^$")],
)


def read_own(sheet: Sheet, hints: Hints) -> Rows:
    """Read a table that no loader describes."""
    starts = [find_header(sheet, ["type", "name", decision]) for decision in ("same_as", "parent")]
    if found := [start for start in starts if start is not None]:
        return _corrections(sheet.since(found[0]))
    if hints.row_names or hints.column_names:
        return matrix_rows(label(sheet.where, {"": read_unlabelled(sheet)}, hints), hints.kind)
    if hints.kind != SIMILARITY:
        for index, row in enumerate(sheet.rows[:TOP_ROWS]):
            if len(row) <= TOP_ROWS and (layout := _headed_layout(sheet.since(index), hints.kind)):
                return apply_layout(sheet.since(index), layout, include_predicted=hints.include_predicted)
    sheet = sheet.without_titles()
    top = sheet.rows[:TOP_ROWS]
    if len(top[-1]) > 1 and all(not math.isnan(number(cell)) for row in top for cell in row[:TOP_ROWS]):
        return matrix_rows(label(sheet.where, {}, hints), hints.kind)
    if _is_matrix(sheet) or (hints.kind == SIMILARITY):
        return matrix_rows(read_labelled(sheet), hints.kind)
    return _bare_pairs(sheet, hints)


def read_mat(file: File, hints: Hints) -> Rows:
    """Read the matrix in a MATLAB file that the user's lists of names fit."""
    return matrix_rows(label(str(file), read_mat_arrays(file), hints), hints.kind)


def _corrections(sheet: Sheet) -> Rows:
    rows = apply_layout(sheet, _CORRECTIONS)
    decided = (rows.frame["same_as"] != "") | (rows.frame["parent"] != "")
    frame = rows.frame[decided].reset_index(drop=True)
    frame["type"] = frame["type"].str.lower()
    for type_, name in zip(frame["type"], frame["name"], strict=True):
        if type_ not in LABELS:
            raise LncgraphError(
                f"{sheet.where} gives {name!r} the type {type_!r}. Choose one of: {', '.join(LABELS)}."
            )
    rows.left_out["no decision"] = int((~decided).sum())
    return Rows(rows.kind, frame, rows.left_out)


def _below(sheet: Sheet, column: int) -> list[str]:
    return [row[column] for row in sheet.rows[1 : 5 * TOP_ROWS] if column < len(row) and row[column]]


def _headed_layout(sheet: Sheet, kind: str | None) -> Layout | None:
    """Describe a list of pairs by its first row, if that names both ends."""
    keys = [header_key(re.sub(r"\s*[(\[].*", "", cell)) for cell in sheet.rows[0]]
    spelled = dict(zip(reversed(keys), reversed(sheet.rows[0]), strict=True))
    columns = {
        ours: [spelled[key] for key in headers if key in spelled] for ours, headers in _HEADERS.items()
    }
    ends = {end for end in LABELS if columns[end] or columns[f"{end}_id"]}
    if not ends:
        return None
    vague = next((key for key in _ANY_RNA if key in spelled), "")
    if vague:
        # "gene" may head lncRNAs, miRNAs or neither, so the names below it or --kind must say which.
        names = _below(sheet, keys.index(vague))
        end = "mirna" if likeness(names, "mirna") > 0.5 else "lncrna"
        evident = kind or end == "mirna" or likeness(names, end) > 0.2 or columns["rna_type"]
        if evident and not columns[end] and (len(ends) == 1 or end in ends):
            columns[end] = [spelled[vague]]
            ends.add(end)
    kinds = [each for each in EDGE_KINDS if set(each.split("-")) <= ends]
    if not kinds:
        return None
    if kinds[1:] and not kind:
        raise LncgraphError(f"{sheet.where} has lncRNAs, miRNAs and diseases. {KIND_ADVICE}, once for each.")
    chosen = kind if kind in kinds else kinds[0]
    third = LABELS.keys() - set(chosen.split("-"))
    columns = {
        ours: found for ours, found in columns.items() if found and ours.removesuffix("_id") not in third
    }
    # A ranked list, such as lncgraph's own output, must not come back as evidence.
    ranked = "score" in keys and "rank" in keys and "pmid" not in columns
    filters = [Filter(reason=PREDICTED, column=next(iter(columns)), pattern="^")] if ranked else []
    return Layout(kind=chosen, columns=columns, leave_out=filters)


def _is_matrix(sheet: Sheet) -> bool:
    """Tell a labelled matrix: names above numbers. A list of pairs has a second column of names."""
    header, *body = sheet.rows[:TOP_ROWS]
    cells = [cell for row in body for cell in row[1:TOP_ROWS]]
    second = [row[1] for row in body if row[1:]]
    return _numeric(cells) > 0.8 and _numeric(second) > 0.5 and _numeric(header[1:]) < 0.5 and len(header) > 1


def _numeric(cells: Sequence[str]) -> float:
    return sum(not math.isnan(number(cell)) for cell in cells) / max(len(cells), 1)


def _bare_pairs(sheet: Sheet, hints: Hints) -> Rows:
    """Read a list of pairs whose header, if it has one, does not name both ends."""
    first = sheet.rows[0]
    whole = with_header(sheet, first)
    columns = [_below(whole, column) for column in range(min(len(first), TOP_ROWS))]
    named = [index for index, cells in enumerate(columns) if cells and _numeric(cells[1:] or cells) <= 0.5]
    shown = ", ".join(repr(cell[:30]) for cell in first[:5])
    if not hints.kind or len(named) < 2:
        advice = f"{KIND_ADVICE}, or head" if len(named) > 1 else "Head"
        raise Unrecognised(
            f"Cannot tell what {sheet.where} holds: it starts with {shown}. "
            f"{advice} two of its columns lncRNA, miRNA or disease."
        )
    if named[2:]:
        one, other = hints.kind.split("-")
        pairs = [(i, j) for i in named for j in named if i != j]
        named = sorted(
            max(pairs, key=lambda p: fit(columns[p[0]], one) + fit(columns[p[1]], other) - 0.1 * sum(p))
        )
    known = {key: ours for ours, keys in _HEADERS.items() for key in keys} | dict.fromkeys(_ANY_RNA, "")
    keys = [header_key(cell) for cell in first]
    headed = any(keys[i] in known or _VAGUE.fullmatch(keys[i]) for i in named) or any(
        cells[1:] and _numeric(cells[1:]) == 1 and not _numeric([cell])
        for cell, cells in zip(first, columns, strict=False)
    )
    left, right = (columns[index][headed:] or columns[index] for index in named)
    first_end = known.get(keys[named[0]], "") if headed else ""
    kind, *ends = assign_ends(sheet.where, left, right, hints.kind, first_end or hints.kind.split("-")[0])
    header = [known.get(key, "") if headed else "" for key in keys]
    header = [ours if ours not in LABELS and ours not in header[:i] else "" for i, ours in enumerate(header)]
    for index, cells in enumerate(columns):
        ours = ends[named.index(index)] if index in named else _role(cells[headed:])
        if index in named or not (header[index] or ours in header):
            header[index] = ours
    log.info(
        "%s has %s header (%s). Column %d is read as %ss and column %d as %ss.",
        *(sheet.where, "a" if headed else "no", shown),
        *(named[0] + 1, LABELS[ends[0]], named[1] + 1, LABELS[ends[1]]),
    )
    layout = Layout(kind=kind, columns={ours: [ours] for ours in header if ours})
    table = with_header(sheet.since(1) if headed and sheet.rows[1:] else sheet, header)
    return apply_layout(
        table if sheet.rows[headed:] else sheet, layout, include_predicted=hints.include_predicted
    )


def _role(cells: list[str]) -> str:
    """Recognise a column without a known header by its cells."""
    patterns = {
        "pmid": r"(PMID:? ?)?\d{7,8}(\.0)?([;,| ]+\d{7,8})*",
        "label": r"[01](\.0*)?|-1|true|false|yes|no",
        "species": r"human|mouse|rat|homo sapiens|mus musculus|rattus norvegicus",
        "direction": r"(up|down)(.?regulat\w+)?",
    }
    for ours, pattern in patterns.items():
        matching = sum(bool(re.fullmatch(pattern, cell, re.IGNORECASE)) for cell in cells)
        if cells and matching >= len(cells) * (1 if ours == "label" else 0.6):
            return ours
    return ""
