"""FreeDict's dictionaries in dictd's format: an index of offsets, and entries laid out for people to read."""

import gzip
import re
import string
import zlib
from collections.abc import Collection, Container, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, reduce
from pathlib import Path

import regex

from workbench.book.languages import rules
from workbench.errors import CopiaError
from workbench.metrics.tagged import folded

_DIGITS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"
_TITLE = "00databaseshort"
_REMARK = re.compile(r"\[[^\[\]]*\]|\([^()]*\)|(?<!\S)/[^/]+/")  # usage, gloss, sound
_GRAMMAR = re.compile(r"<[^<>]*>[^,;]*")  # and any abbreviation after it, as in "Straße <fem>Str."
_NUMBERED = re.compile(r"\d+\. ")
_WORD = regex.compile(r"[\p{L}\p{M}]+(?:['-][\p{L}\p{M}]+)*")


@dataclass(frozen=True, slots=True)
class Dictionary:
    edition: str
    options: dict[str, tuple[str, ...]]  # by lemma, all folded, in the dictionary's order


def read_freedict(index: Path, lemmas: Collection[str], source: str, target: str) -> Dictionary:
    """The one-word translations of some folded lemmas, in all their senses."""
    try:
        entries = list(_entries(index, lemmas))
    except (OSError, ValueError, EOFError, zlib.error) as error:
        raise CopiaError(
            f"{index} or the .dict.dz file beside it is missing or damaged; install the dictionary again."
        ) from error
    title = next((entry for key, entry in entries if key == _TITLE), index.stem).strip().splitlines()[-1]
    pairs = (pair for key, entry in entries if key != _TITLE for pair in _pairs(entry))
    return Dictionary(title.strip(), one_word_options(pairs, lemmas, source, target))


def one_word_options(
    pairs: Iterable[tuple[str, str]], lemmas: Container[str], source: str, target: str
) -> dict[str, tuple[str, ...]]:
    """From headwords, each with one translation or a list of them. Phrases have no lemma to count."""
    found: dict[str, dict[str, None]] = {}
    for headwords, translations in pairs:
        for lemma in _words(headwords, source):
            if lemma in lemmas:
                found.setdefault(lemma, {}).update(dict.fromkeys(_words(translations, target)))
    return {lemma: tuple(options) for lemma, options in found.items() if options}


def _entries(index: Path, lemmas: Collection[str]) -> Iterator[tuple[str, str]]:
    """Those whose key begins with one of the lemmas. A key has lost its headword's punctuation."""
    places, keys = {}, {*lemmas, *(re.sub("['-]", "", lemma) for lemma in lemmas)}
    with index.open(encoding="utf-8") as rows:
        for row in rows:
            key, offset, length, *_ = row.rstrip("\n").split("\t")
            first = key.partition(" ")[0]
            if key == _TITLE or folded(first) in keys:
                places[_number(offset), _number(length)] = key
    plain = index.with_suffix(".dict")
    with plain.open("rb") if plain.exists() else gzip.open(index.with_suffix(".dict.dz")) as entries:
        for (start, size), key in sorted(places.items()):
            entries.seek(start)
            if len(entry := entries.read(size)) < size:
                raise EOFError
            yield key, entry.decode()


def _number(digits: str) -> int:
    return reduce(lambda value, digit: 64 * value + _DIGITS.index(digit), digits, 0)


def _pairs(entry: str) -> Iterator[tuple[str, str]]:
    """The line under the headword, and each numbered sense. Examples and notes follow them."""
    headword, *lines = entry.split("\n")
    for at, line in enumerate(lines):
        if numbered := _NUMBERED.match(line):
            yield headword, line[numbered.end() :]
        elif at == 0 and not line.startswith("  "):
            yield headword, line


def _words(listed: str, language: str) -> Iterator[str]:
    for item in re.split("[,;]", folded(_GRAMMAR.sub("", _REMARK.sub(" ", listed)))):
        if _WORD.fullmatch(word := _fillers(language).sub("", item).strip(" /")):
            yield word


@cache
def _fillers(language: str) -> re.Pattern[str]:
    fillers = rules("dictionaries", language)["fillers"].split()
    each = (re.escape(filler) + ("" if filler.endswith("'") else r"(?![^\s/])") for filler in fillers)
    return re.compile(rf"(?<![^\s/])(?:{'|'.join(each) or '(?!)'})")
