"""What a heading's words say about it: "Part Two", "Drittes Kapitel", "XIV.", "Epilogue"."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cache

import regex

from workbench.book.languages import rules

_ROMAN = r"(?=[CLXVI])C{0,3}(?:XC|XL|L?X{0,4})(?:IX|IV|V?I{0,4})(?<=[CLXVI])"
_ORNAMENT = r"[\s\-–—\[\]()*=~#§]"
_LONGEST = 400  # characters; old novels sum a chapter up in its heading


class Division(Enum):
    PART = auto()
    CHAPTER = auto()
    NUMBER = auto()  # a number with no word
    SECTION = auto()  # a preface, an epilogue or the like
    CONTENTS = auto()


@dataclass(frozen=True, slots=True)
class Label:
    division: Division
    name: str  # "chapter iv", for "CHAPTER IV. The Ferry"
    title: str  # "The Ferry"
    punctuated: bool  # more than a space parts the two


@cache
def _patterns(language: str) -> dict[Division, regex.Pattern[str]]:
    tables = rules("headings", language), rules("headings", "default")

    def any_of(key: str) -> str:
        return f"(?:{'|'.join(word for table in tables for word in table[key].split()) or '(?!)'})"

    filler = rf"(?:{any_of('fillers')}[\s-]*)?"
    spelt = rf"{any_of('numbers')}(?:[\s-]*{filler}{any_of('numbers')}){{0,4}}"
    number = rf"{filler}(?:\d{{1,3}}|{_ROMAN}|{spelt})"
    names = {
        Division.PART: rf"{any_of('parts')}\s*{number}|{number}\.?\s*{any_of('parts')}",
        Division.CHAPTER: rf"{any_of('chapters')}\s*{number}|{number}\.?\s*{any_of('chapters')}",
        Division.NUMBER: rf"\d{{1,3}}|(?-i:{_ROMAN})|{spelt}(?=\W*$)",
        Division.SECTION: any_of("sections"),
        Division.CONTENTS: rf"{any_of('contents')}(?=\W*$)",
    }
    rest = rf"(?![\w'’]|[-.,:]\d|-\p{{L}})(?P<between>(?:{_ORNAMENT}|[.:：])*)(?P<title>.*)"
    return {
        division: regex.compile(rf"{_ORNAMENT}*+(?P<name>{name}){rest}", regex.IGNORECASE | regex.DOTALL)
        for division, name in names.items()
    }


def read_label(heading: str, language: str) -> Label | None:
    """The division that a heading begins by naming, if it does."""
    if len(heading) > _LONGEST:
        return None
    for division, pattern in _patterns(language).items():
        if found := pattern.match(heading):
            name = " ".join(found["name"].casefold().split())
            return Label(division, name, found["title"].strip(), found["between"] not in ("", " "))
    return None
