"""Which columns of a table hold the terms, their translations and the notes."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice

from babel import Locale, UnknownLocaleError

from workbench.book.glossary import Term
from workbench.book.languages import language_name, language_names, rules
from workbench.errors import CopiaError
from workbench.formats.xliff.languages import lacking, primary

Row = list[str]

MOST_COLUMNS = 256
_MOST_TITLE_ROWS = 30
_ROLES = ("note", "target", "source", "term")  # "Target term" is a target, and "Source note" a note
_WORD = re.compile(r"[^\W\d_]+")
_TAG = re.compile(r"([a-z]{2,3})(?:[-_](?:[a-z]{2}|[a-z]{4}|[0-9]{3})){0,2}")
_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")


@dataclass(frozen=True, slots=True)
class Heading:
    language: str = ""
    role: str = ""

    def __bool__(self) -> bool:
        return bool(self.language or self.role)


def terms_in(sheets: Mapping[str, Sequence[Row]], source: str, target: str) -> list[Term]:
    """Beside sheets that have a header, one with none is taken for a cover or for working notes."""
    tables = {
        name: [[cell.strip() for cell in row] for row in rows if any(map(str.strip, row))]
        for name, rows in sheets.items()
    }
    headers = {name: find_header(rows, source, target) for name, rows in tables.items()}
    headed = any(header is not None for header in headers.values())
    terms, faults = [], []
    for name, rows in tables.items():
        header = headers[name]
        try:
            if header is not None:
                terms += _headed(rows[header], rows[header + 1 :], source, target)
            elif not headed:
                terms += _unheaded(rows, source, target)
        except _OtherLanguagesError as fault:
            faults.append(fault)
    if faults and not terms:
        raise CopiaError(str(faults[0]))
    return terms


class _OtherLanguagesError(CopiaError):
    """A fault of the file only if no other sheet has the languages."""


def find_header(rows: Sequence[Row], source: str, target: str) -> int | None:
    """The index of the row that names the columns."""
    wanted = {primary(source), primary(target)}
    first = True
    fallback = None
    for index, row in islice(((index, row) for index, row in enumerate(rows) if any(row)), _MOST_TITLE_ROWS):
        headings = [_heading(cell, source, target) for cell in row if cell.strip()]
        named = [heading for heading in headings if heading and heading.role != "note"]
        languages = {heading.language for heading in named} - {""}
        roles = {heading.role for heading in named}
        if wanted <= languages or ("target" in roles and roles & {"source", "term"}):
            return index
        # Further down, "Dutch, Niederländisch" or "source, Quelle" is an entry like any other.
        if first and (
            len(languages) > 1 or len(set(named)) > 1 or (all(headings) and len(set(headings)) > 1)
        ):
            fallback = index
        first = first and len(headings) < 2
    return fallback


def _headed(header: Row, rows: Sequence[Row], source: str, target: str) -> list[Term]:
    headings = [_heading(cell, source, target) for cell in header]

    def column(language: str, *roles: str) -> int:
        usable = [(index, h) for index, h in enumerate(headings) if h.role != "note"]
        found = [index for index, h in usable if h.language == primary(language)]
        for role in roles:
            found = found or [index for index, h in usable if h.role == role and not h.language]
        if not found and not any(heading.language for heading in headings):
            raise _OtherLanguagesError(f"its header names no {language_name(language)} column; head one so.")
        if not found:
            raise _OtherLanguagesError(str(lacking(language, (h.language for h in headings))))
        filled = [index for index in found if any(_cell(row, index) for row in rows)] or found[:1]
        if len(filled) > 1:
            names = " and ".join(repr(header[index]) for index in filled[:2])
            raise CopiaError(f"its columns {names} could both hold the terms; remove or rename one of them.")
        return filled[0]

    # Beside "Term", a column headed "Source" says where the term was found.
    terms, translations = column(source, "term", "source"), column(target, "target")
    notes = [index for index, heading in enumerate(headings) if heading.role == "note"]
    return [_term(row, terms, translations, notes) for row in rows if row != header]


def _unheaded(rows: Sequence[Row], source: str, target: str) -> list[Term]:
    rows = [row for row in rows if sum(map(bool, row)) > 1]
    used = sorted({index for row in rows for index, cell in enumerate(row) if cell})
    if len(used) > 2 and all(_cell(row, used[0]).rstrip(".").isdecimal() for row in rows):
        del used[0]  # the rows' numbers
    if len(used) > 3:
        raise CopiaError(
            f"it has {len(used)} columns and no header that Copia knows; "
            f"head two of them {language_name(source)} and {language_name(target)}."
        )
    return [_term(row, used[0], used[1], used[2:]) for row in rows]


def _term(row: Row, source: int, target: int, notes: Sequence[int]) -> Term:
    return Term(
        _cell(row, source), _cell(row, target), "\n".join(filter(None, (_cell(row, n) for n in notes)))
    )


def _cell(row: Row, index: int) -> str:
    return row[index] if index < len(row) else ""


def _heading(cell: str, source: str, target: str) -> Heading:
    """What "DE", "de-AT", "Deutsch", "German (Austria)", "Target term" or "Term (de)" says of a column."""
    languages, roles = _vocabulary(source, target)
    text = _folded(cell[:80]).strip(" \t:#*")
    if (tag := _TAG.fullmatch(text)) and tag[1] not in roles:
        # Many short words are some language's code, so only the likely ones count.
        code = primary(text)
        likely = code in (primary(source), primary(target)) or (code in language_names() and len(tag[1]) == 2)
        return Heading(code if likely else "")
    if text in languages:
        return Heading(languages[text])
    codes = {primary(source), primary(target)}
    named = {w: languages.get(w) or (primary(w) if primary(w) in codes else "") for w in _WORD.findall(text)}
    if not all(word in roles or named[word] for word in _WORD.findall(_BRACKETED.sub(" ", text))):
        return Heading()
    found = {roles.get(word) for word in named}
    spoken = set(named.values()) - {""}
    if len(spoken) > 1 and not _BRACKETED.search(text):
        return Heading()  # a title, such as "English-German"
    language = next(filter(None, named.values()), "")
    return Heading(language, next((role for role in _ROLES if role in found), ""))


@cache
def _vocabulary(source: str, target: str) -> tuple[dict[str, str], dict[str, str]]:
    """Codes by the languages' names, and roles by their words: in English and in both of the pair."""
    names = language_names()
    languages = {_folded(name): primary(code) for code, name in names.items()}
    roles: dict[str, str] = {}
    for speaker in ("en", source, target):
        try:
            spoken = Locale.parse(speaker).languages
        except UnknownLocaleError:
            continue
        languages |= {_folded(spoken[code]): primary(code) for code in names if code in spoken}
    for speaker in ("default", source, target):
        words = rules("glossary", speaker)
        roles |= {_folded(word): role for role in _ROLES for word in words[role].split()}
    return languages, roles


def _folded(text: str) -> str:
    """Without capitals or accents."""
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))
