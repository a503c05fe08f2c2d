"""What a heading's words say about it: "Part Two", "Drittes Kapitel", "XIV.", "Epilogue"."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from itertools import pairwise

import regex

from workbench.book.languages import rules

_ROMAN = r"(?=[CLXVI])C{0,3}(?:XC|XL|L?X{0,4})(?:IX|IV|V?I{0,4})(?<=[CLXVI])"
_ROMAN_VALUES = {"V": 5, "X": 10, "L": 50, "C": 100}
_ORNAMENT = r"[\s\-–—\[\]()*=+~#§]"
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
    word: str  # "chapter"
    number: int | None  # 4; none for a number in words
    title: str  # "The Ferry"
    punctuated: bool  # more than a space parts the two


@cache
def _patterns(language: str) -> dict[Division, regex.Pattern[str]]:
    tables = rules("headings", language), rules("headings", "default")

    def any_of(key: str) -> str:
        return f"(?:{'|'.join(word for table in tables for word in table[key].split()) or '(?!)'})"

    filler = rf"(?:{any_of('fillers')}[\s-]*)?"
    spelt = rf"{any_of('numbers')}(?:[\s-]*{filler}{any_of('numbers')}){{0,4}}"
    number = rf"{filler}(?:(?P<figure>\d{{1,3}}|{_ROMAN})|{spelt})"

    def numbered(key: str) -> str:
        word = f"(?P<word>{any_of(key)})"
        return rf"{word}\s*{number}|{number}\.?\s*{word}"

    names = {
        Division.PART: numbered("parts"),
        Division.CHAPTER: numbered("chapters"),
        Division.NUMBER: rf"(?P<figure>\d{{1,3}}|(?-i:{_ROMAN}))|{spelt}(?=\W*$)",
        Division.SECTION: any_of("sections"),
        Division.CONTENTS: rf"{any_of('contents')}(?=\W*$)",
    }
    rest = rf"(?![\w'’]|[-.,:]\d|-\p{{L}})(?P<between>(?:{_ORNAMENT}|[.:：]|,$)*)(?P<title>.*)"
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
            groups = found.groupdict()
            word, figure = groups.get("word", "").casefold(), groups.get("figure")
            punctuated = found["between"] not in ("", " ")
            return Label(
                division, name, word, _value(figure) if figure else None, found["title"].strip(), punctuated
            )
    return None


def _value(figure: str) -> int:
    if figure.isdigit():
        return int(figure)
    values = [_ROMAN_VALUES.get(letter, 1) for letter in figure.upper()]
    return sum(-value if value < following else value for value, following in pairwise([*values, 0]))
