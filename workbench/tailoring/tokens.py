"""The words of many texts that are nearly the same, as a sentence's candidates are.

No word spans a space, so each run between two spaces is read once and remembered.
"""

from functools import lru_cache
from itertools import chain

from workbench.metrics import tokens

_REMEMBERED = 100_000  # runs


def words(text: str) -> list[str]:
    return list(chain.from_iterable(map(_words, text.split(" "))))


def written_words(text: str) -> list[str]:
    return list(chain.from_iterable(map(_written_words, text.split(" "))))


def count_words(text: str) -> int:
    return sum(map(len, map(_written_words, text.split(" "))))


@lru_cache(_REMEMBERED)
def _words(run: str) -> tuple[str, ...]:
    return tuple(tokens.words(run))


@lru_cache(_REMEMBERED)
def _written_words(run: str) -> tuple[str, ...]:
    return tuple(tokens.written_words(run))
