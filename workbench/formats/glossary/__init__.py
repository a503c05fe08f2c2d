"""Glossaries: TBX, CSV and XLSX in, CSV out."""

import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from workbench.book.glossary import Term
from workbench.errors import CopiaError
from workbench.formats.archive import refuse_foreign
from workbench.formats.glossary.columns import terms_in
from workbench.formats.glossary.delimited import read_rows, write_glossary
from workbench.formats.glossary.tbx import read_tbx
from workbench.formats.glossary.workbook import read_sheets
from workbench.formats.xml import xml_safe

__all__ = ["SUFFIXES", "read_glossary", "write_glossary"]

SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".xlsx", ".xlsm", ".tbx")


def read_glossary(name: str, data: bytes, source: str, target: str) -> list[Term]:
    """In the file's order. A pair comes once, but a term may have several translations."""
    refuse_foreign(data)
    suffix = Path(name).suffix.lower()
    if suffix not in SUFFIXES:
        raise CopiaError("it is not a kind of glossary that Copia reads; save it as .xlsx, .csv or .tbx.")
    if suffix == ".tbx":
        found = read_tbx(data, source, target)
    elif suffix in (".xlsx", ".xlsm") or data.startswith(b"PK\x03\x04"):
        found = terms_in(read_sheets(data), source, target)
    else:
        found = terms_in({"": read_rows(data, source, target)}, source, target)
    terms = _distinct(found)
    if not terms:
        raise CopiaError("it has no term with a translation; put terms and translations in two columns.")
    return terms


def _distinct(terms: Iterable[Term]) -> list[Term]:
    notes: dict[tuple[str, str], dict[str, None]] = {}
    for term in terms:
        pair = _tidy(term.source), _tidy(term.target)
        if all(pair):
            notes.setdefault(pair, {})[_clean(term.note)] = None
    return [Term(*pair, "\n".join(filter(None, own))) for pair, own in notes.items()]


def _tidy(term: str) -> str:
    """On one line, with no-break spaces inside it kept."""
    lines = re.sub("[\t\r\n]", " ", _clean(term))
    return " ".join(filter(None, lines.split(" ")))


def _clean(cell: str) -> str:
    return unicodedata.normalize("NFC", xml_safe(cell)).strip()
