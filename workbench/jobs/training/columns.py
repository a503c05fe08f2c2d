"""Sentence pairs that stand side by side: in a table's columns, or on the same lines of two files."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import correlation, stdev

from workbench.book.languages import language_name, rules
from workbench.errors import CopiaError
from workbench.formats import LINES, PLAIN_TEXT, format_of, read_original, reading
from workbench.formats.decoding import decode
from workbench.formats.glossary.columns import Row, terms_in
from workbench.formats.glossary.delimited import read_rows
from workbench.formats.glossary.workbook import read_sheets
from workbench.formats.lines import read_lines
from workbench.formats.xliff.languages import primary
from workbench.jobs.guessing import language_of
from workbench.progress import Job, Progress
from workbench.training.lesson import Pair

TABLES = (".tsv", ".tab", ".csv", ".xlsx")

_NAMED = re.compile(r"(?:(.*)[._ -])??([A-Za-z]+)(?:[_-][A-Z]{2})?(?:\.(?:txt|text|lines|TXT))?")
_QUOTED_CELL = r'(?:"(?:[^"]|"")*+"|[^"\t\n]*+)'
_SPREADSHEET = re.compile(rf"(?:{_QUOTED_CELL}[\t\n])*+")  # which quotes every cell that has a quotation mark
_ENOUGH, _VARIED, _IN_STEP = 50, 15, 0.3  # lines; the deviation of their lengths; their least correlation
_TITLE_ROWS = 5
_TELLING = 100  # words, from which a text's language can be told


@dataclass(frozen=True, slots=True)
class Side:
    """What a name such as `train.en`, `en.txt` or `novel_German.txt` says."""

    prefix: str
    language: str


def side_of(path: Path, source: str, target: str) -> Side | None:
    if named := _NAMED.fullmatch(path.name):
        for code in source, target:
            if primary(named[2]) == primary(code) or named[2].casefold() == language_name(code).casefold():
                return Side(named[1] or "", code)
    return None


def is_table(path: Path) -> bool:
    """A text file is one if a tab parts most of its lines."""
    if path.suffix.lower() in TABLES:
        return True
    if format_of(path.name) not in (PLAIN_TEXT, LINES, None):
        raise CopiaError(
            f"{path.name} is a book, whose sentences are not paired yet; make a project of it and its "
            "translation with `copia new BOOK --reference TRANSLATION`, and give that."
        )
    return _tabbed(_lines(path))


def _tabbed(lines: Sequence[str]) -> bool:
    return 2 * sum("\t" in line.strip() for line in lines) > sum(bool(line.strip()) for line in lines)


def coupled(files: Sequence[Path], source: str, target: str) -> Iterator[tuple[Path, Path]]:
    """Source and target files: by their names where those tell, and else two by two in the order given."""
    sides = {path: side for path in files if (side := side_of(path, source, target))}
    named = {(path.parent, side.prefix, side.language): path for path, side in sides.items()}
    left = dict.fromkeys(files)
    for (folder, prefix, language), path in named.items():
        if language == source and (other := named.get((folder, prefix, target))):
            yield path, other
            del left[path], left[other]
    rest = list(left)
    if len(rest) % 2:
        raise CopiaError(
            f"{rest[-1]} has one column, and no file to pair its lines with; give its translation too, "
            "or part each sentence from its translation with a tab."
        )
    for first, second in zip(rest[::2], rest[1::2], strict=True):
        told = [sides[path].language if path in sides else "" for path in (first, second)]
        if told[0] and told[0] == told[1]:
            raise CopiaError(
                f"{first} and {second} are both named as {language_name(told[0])}; give each its translation."
            )
        yield (second, first) if target == told[0] or source == told[1] else (first, second)


def line_pairs(first: Path, second: Path, source: str, target: str) -> Job[list[Pair]]:
    sources, targets = _lines(first), _lines(second)
    counts = len(sources), len(targets)
    if counts[0] != counts[1]:  # blank lines in one file alone say nothing
        sources, targets = list(filter(None, sources)), list(filter(None, targets))
    mend = (
        "mend them, or align whole books with `copia new BOOK --reference TRANSLATION` and give the project"
    )
    if len(sources) != len(targets):
        raise CopiaError(f"{first} has {counts[0]:,} lines and {second} has {counts[1]:,}; {mend}.")
    lengths = [[float(len(line)) for line in side] for side in (sources, targets)]
    if (
        len(sources) >= _ENOUGH
        and min(stdev(side) for side in lengths) > _VARIED
        and correlation(*lengths) < _IN_STEP
    ):
        raise CopiaError(f"The lines of {first} and {second} are not in step; {mend}.")
    return (
        yield from _turned(list(map(Pair, sources, targets)), f"{first.name} + {second.name}", source, target)
    )


def _lines(path: Path) -> list[str]:
    original = read_original(path)
    with reading(original):
        lines = read_lines(original.data) if original.data else []
    while lines and not lines[-1]:
        lines.pop()
    return lines


def table_pairs(path: Path, source: str, target: str) -> Job[list[Pair]]:
    original = read_original(path)
    with reading(original):
        if path.suffix.lower() == ".xlsx":
            rows = terms_in(read_sheets(original.data), source, target)
        else:
            cells = _rows(original.data, source, target)
            rows = terms_in({"": cells}, source, target)
            # In a file of one column, the odd comma or semicolon would pass for a separator.
            if 2 * len(rows) < sum(any(map(str.strip, row)) for row in cells) - _TITLE_ROWS:
                raise CopiaError(
                    "most of its rows have one column; put each translation beside its sentence."
                )
    return (yield from _turned([Pair(row.source, row.target) for row in rows], path.name, source, target))


def _rows(data: bytes, source: str, target: str) -> list[Row]:
    """Between tabs, a quotation mark is the novel's own, unless a spreadsheet wrote the whole file."""
    text = decode(data) if data else ""
    lines = text.split("\n")
    if _tabbed(lines) and not ('"' in text and _SPREADSHEET.fullmatch(text + "\n")):
        return [line.split("\t") for line in lines]
    return read_rows(data, source, target)


def _turned(pairs: list[Pair], name: str, source: str, target: str) -> Job[list[Pair]]:
    """With the sides in the order asked for, where their commonest words show it."""
    found = [language_of([p.source for p in pairs]), language_of([p.target for p in pairs])]
    # One side has to do, as only some languages have their words listed.
    if found[0] != source and found[1] != target and (found[0] == target or found[1] == source):
        yield Progress("Reading", notice=f"{name} has its {language_name(target)} first, and is read so.")
        pairs, found = [Pair(pair.target, pair.source) for pair in pairs], found[::-1]
    if sum(len(pair.source.split()) for pair in pairs[:_TELLING]) < _TELLING:
        return pairs
    for wanted, seen in zip((source, target), found, strict=True):
        if seen and seen != wanted and rules("words", wanted)["common"]:
            raise CopiaError(
                f"{name} seems to have {language_name(seen)} where {language_name(wanted)} should be; "
                "check --from and --to, and in a table head each column with its language."
            )
    return pairs
