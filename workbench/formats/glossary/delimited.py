"""CSV and its kin."""

import csv
import io
import re
from collections.abc import Iterable
from itertools import islice

from workbench.book.glossary import Term
from workbench.book.languages import language_name
from workbench.errors import CopiaError
from workbench.formats.decoding import decode
from workbench.formats.glossary.columns import MOST_COLUMNS, Row, find_header

_SEPARATORS = "\t;,|="
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.I)
_SAMPLE = 200  # rows
_FORMULA = re.compile(r"'*[=+\-@]")  # an apostrophe before one of these keeps a spreadsheet from running it


def read_rows(data: bytes, source: str, target: str) -> list[Row]:
    text = decode(data) if data else ""
    if not text.strip():
        raise CopiaError("it is empty; choose a file with text in it.")
    if declared := _DECLARED.match(text):
        separator, text = declared[1], "\n" + text[declared.end() :]
    else:
        separator = _separator(text, source, target)
    try:
        rows = _rows(text, separator)
    except csv.Error as error:
        raise CopiaError(
            "it has a quotation mark that is never closed; close it, or save the file as .xlsx."
        ) from error
    return [[c[1:] if c[:1] == "'" and _FORMULA.match(c) else c for c in row[:MOST_COLUMNS]] for row in rows]


def _rows(text: str, separator: str, most: int | None = None) -> list[Row]:
    """A cell that only begins with a quotation, as `"Red" Ned` does, keeps its quotation marks."""
    lines = io.StringIO(text).readlines()
    rows: list[Row] = []
    remaining = iter(lines)
    reader = csv.reader(remaining, delimiter=separator, skipinitialspace=separator != " ", strict=True)
    while len(rows) != most and (start := reader.line_num) < len(lines):
        try:
            rows.append(next(reader))
        except csv.Error:
            if reader.line_num > start + 1:
                raise
            cells = (cell.strip() for cell in lines[start].split(separator))
            rows.append([c[1:-1] if c[:1] == c[-1:] == '"' and c.count('"') == 2 else c for c in cells])
    return rows


def _separator(text: str, source: str, target: str) -> str:
    """The one that reveals a header, or else parts the most rows. Terms hold commas oftener than tabs."""

    def merit(separator: str) -> tuple[bool, int]:
        try:
            rows = _rows(text, separator, _SAMPLE)
        except csv.Error:
            rows = [line.split(separator) for line in islice(io.StringIO(text), _SAMPLE)]
        parted = sum(sum(bool(cell.strip()) for cell in row) > 1 for row in rows)
        return find_header(rows, source, target) is not None, parted

    return max(_SEPARATORS, key=merit)


def write_glossary(terms: Iterable[Term], source: str, target: str) -> bytes:
    """The byte-order mark tells Excel that it is UTF-8."""
    buffer = io.StringIO()
    writer = csv.writer(buffer, dialect="excel")
    writer.writerow([language_name(source), language_name(target), "Note"])
    for term in terms:
        cells = (cell.strip() for cell in (term.source, term.target, term.note))
        writer.writerow("'" + cell if _FORMULA.match(cell) else cell for cell in cells)
    return buffer.getvalue().encode("utf-8-sig")
