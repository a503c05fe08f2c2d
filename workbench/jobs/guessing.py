"""A first guess at a book's language, for the user to correct."""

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
    if not kind.holds_books:
        return None
    original = read_original(book)
    with reading(original):
        manuscript = kind.load().read(original.data, "en")
    sample = manuscript.blocks[:: len(manuscript.blocks) // _BLOCKS + 1]
    words = [word for block in sample for word in WORD.findall(block.text.plain[:1000].lower())]
    common = {code: frozenset(rules("words", code)["common"].split()) for code in language_names()}
    hits, likeliest = max(
        (sum(word in listed for word in words), c) for c, listed in common.items() if listed
    )
    if hits > _LEAST_SHARE * len(words):
        return likeliest
    with suppress(CopiaError):
        return language_code(manuscript.language)
    return None
