"""Finding the words that count in a sentence as it is written."""

from collections.abc import Iterator

import regex

from workbench.metrics.tokens import words_of_each

_LETTERS = r"[\p{L}\p{M}\u00ad]+"
_PIECE, _WORD = regex.compile(_LETTERS), regex.compile(rf"{_LETTERS}(?:['’‘\-‐‑]{_LETTERS})*")


def spans_of(text: str, wanted: frozenset[str]) -> list[tuple[int, int]]:
    """Where the case-folded words stand: whole, or as a tagger's token inside a word such as "l'homme"."""

    def matching(pattern: regex.Pattern[str], start: int, end: int) -> Iterator[tuple[int, int]]:
        found = list(pattern.finditer(text, start, end))
        for each, folded in zip(found, words_of_each(each[0] for each in found), strict=True):
            if not wanted.isdisjoint(folded):
                yield each.span()
            elif pattern is _WORD and not each[0].isalpha():
                yield from matching(_PIECE, *each.span())

    return list(matching(_WORD, 0, len(text))) if wanted else []
