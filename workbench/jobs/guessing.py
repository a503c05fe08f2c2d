"""A first guess at a book's language, for the user to correct."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from workbench.book.languages import language_code, language_names, rules
from workbench.engines.lexicon import WORD
from workbench.errors import CopiaError
from workbench.formats import PLAIN_TEXT, format_of, read_original, reading

_BLOCKS, _LEAST_SHARE = 200, 0.2


def guess_language(book: Path) -> str | None:
    """By its commonest words, and failing that by what the file declares, which is often a mere default."""
    kind = format_of(book.name) or PLAIN_TEXT
    if not kind.read:
        return None
    original = read_original(book)
    with reading(original):
        manuscript = kind.read(original.data, "en")
    if found := language_of([block.text.plain for block in manuscript.blocks]):
        return found
    with suppress(CopiaError):
        return language_code(manuscript.language)
    return None


def language_of(texts: Sequence[str]) -> str | None:
    """Among the languages whose commonest words are listed."""
    sample = texts[:: len(texts) // _BLOCKS + 1]
    words = [word for text in sample for word in WORD.findall(text[:1000].lower())]
    common = {code: frozenset(rules("words", code)["common"].split()) for code in language_names()}
    hits, likeliest = max(
        (sum(word in listed for word in words), c) for c, listed in common.items() if listed
    )
    return likeliest if hits > _LEAST_SHARE * len(words) else None
