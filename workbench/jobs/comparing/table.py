"""A table, and its files: CSV, LaTeX and JSON. What a user wrote stays text in each."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from workbench.errors import CopiaError
from workbench.saving import check_destination, saved_whole

# Terminals obey these, and the direction marks would reorder the rest of a row.
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
# A spreadsheet that parts fields at semicolons starts a cell after each.
_FORMULA = re.compile(r"(^|(?<=;))(?=[\s\"]*[=+\-@＝＋－＠])")
_LATEX = str.maketrans(
    {special: f"\\{special}" for special in "&%$#_{}"}
    | {bracket: f"{{{bracket}}}" for bracket in "[]*"}  # after a row's \\ they would be its options
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}\allowbreak{}",
        '"': r"\textquotedbl{}",
        "`": r"\textasciigrave{}",
    }
)


@dataclass(frozen=True, slots=True)
class Cell:
    value: str | float | None
    shown: str  # rounded, for people
    marked: bool = False


def text(value: str) -> Cell:
    return Cell(value, value)


def number(value: float | None, digits: int = 0, *, marked: bool = False) -> Cell:
    return Cell(value, "-" if value is None else f"{value:z,.{digits}f}", marked)


@dataclass(frozen=True, slots=True)
class Table:
    key: str
    title: str
    columns: tuple[str, ...]
    rows: tuple[tuple[Cell, ...], ...]
    notes: tuple[str, ...] = ()
    mark: str = ""  # what a marked cell is, as in "closest to the human"

    def is_text(self, column: int) -> bool:
        return any(isinstance(row[column].value, str) for row in self.rows)


def printable(value: str) -> str:
    """On one line, with each control character spelt out."""
    return _CONTROL.sub(lambda found: " " if found[0].isspace() else ascii(found[0])[1:-1], value)


def as_csv(tables: Sequence[Table]) -> str:
    """Unrounded. Each table has its title above it and its notes below, and a blank row parts them."""
    out = io.StringIO()
    writer = csv.writer(out)

    def write(values: Iterable[str | float | None]) -> None:
        writer.writerow(_FORMULA.sub("'", printable(v)) if isinstance(v, str) else v for v in values)

    for index, table in enumerate(tables):
        if index:
            write([])
        write([table.title])
        write([*table.columns, *[table.mark.capitalize()] * bool(table.mark)])
        for row in table.rows:
            marked = ", ".join(name for name, cell in zip(table.columns, row, strict=True) if cell.marked)
            write([*(cell.value for cell in row), *[marked] * bool(table.mark)])
        for note in table.notes:
            write([note])
    return "\ufeff" + out.getvalue()  # without the mark, Excel takes UTF-8 for the system's encoding


def as_latex(tables: Sequence[Table]) -> str:
    head = "% Needs \\usepackage{booktabs,longtable} and, with pdfLaTeX, \\usepackage[T1]{fontenc}.\n"
    return head + "\n".join(map(_latex_table, tables))


def as_json(tables: Sequence[Table]) -> str:
    objects = [
        {
            "key": table.key,
            "title": table.title,
            "columns": table.columns,
            "rows": [[cell.value for cell in row] for row in table.rows],
            "mark": table.mark,
            "marked": [
                [r, c] for r, row in enumerate(table.rows) for c, cell in enumerate(row) if cell.marked
            ],
            "notes": table.notes,
        }
        for table in tables
    ]
    return json.dumps(objects, indent=2, allow_nan=False) + "\n"


WRITERS: dict[str, Callable[[Sequence[Table]], str]] = {".csv": as_csv, ".tex": as_latex, ".json": as_json}


def refuse_input(path: Path, inputs: Iterable[Path]) -> None:
    if path.exists() and any(each.exists() and path.samefile(each) for each in inputs):
        raise CopiaError(f"{path} is one of the inputs; choose another name.")


def check_table_file(path: Path, inputs: Iterable[Path]) -> None:
    """Refuse now what `write_tables` would refuse after a long job."""
    refuse_input(path, inputs)
    if path.suffix.lower() not in WRITERS:
        raise CopiaError(
            f"Copia cannot tell which format {path.name} should have; end its name in .csv, .tex or .json."
        )
    check_destination(path, replace=True)


def write_tables(tables: Sequence[Table], path: Path, inputs: Iterable[Path]) -> None:
    """The format goes by the extension."""
    check_table_file(path, inputs)
    with saved_whole(path, replace=True) as partial:
        partial.write_bytes(WRITERS[path.suffix.lower()](tables).encode(errors="replace"))


def _latex(value: str) -> str:
    return re.sub("-(?=-)", "-{}", printable(value).translate(_LATEX))


def _latex_cell(cell: Cell) -> str:
    shown = _latex(cell.shown)
    if isinstance(cell.value, int | float):
        shown = re.sub(r"-(?=\d)", "$-$", shown)
    return f"\\textbf{{{shown}}}" if cell.marked else shown


def _latex_table(table: Table) -> str:
    def alignment(column: int) -> str:
        if not table.is_text(column):
            return "r"
        return "p{0.45\\linewidth}" if any(len(row[column].shown) > 40 for row in table.rows) else "l"

    notes = [f"Bold: {table.mark}."] * bool(table.mark) + list(table.notes)
    lines = [
        f"\\begin{{longtable}}{{{''.join(map(alignment, range(len(table.columns))))}}}",
        f"\\caption{{{_latex(table.title)}}} \\\\",
        "\\toprule",
        " & ".join(map(_latex, table.columns)) + " \\\\",
        "\\midrule",
        "\\endhead",
        *("{}" + " & ".join(map(_latex_cell, row)) + " \\\\" for row in table.rows),
        "\\bottomrule",
        "\\end{longtable}",
        *(f"{{\\footnotesize\\noindent {_latex(note)}\\par}}" for note in notes),
    ]
    return "\n".join(lines) + "\n"
