"""Taking out of a sentence what its printer chose and its author did not: quotation marks and spelling."""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache

import regex

from workbench.book.languages import rules

_WORD = regex.compile(r"\w+")
_APOSTROPHES = "’‘ʼ`´"
_QUOTES = '"“”„‟«»‹›‚‛「」『』_¿¡'
_DASHES = "—–―"
_PUNCTUATION = tuple(
    (regex.compile(pattern), replacement)
    for pattern, replacement in (
        (r"'(?:(?<!\w')|(?!\w))|--+|-(?<!\w-)", " "),
        (r"\.(?: ?\.)+", "…"),
        (r"  +", " "),
        (r" (?=[.,;:!?…)])", ""),
        (r"([!?…]),", r"\1"),  # some houses put a comma between a question and its speech tag
    )
)


@cache
def _respellings(language: str) -> list[tuple[regex.Pattern[str], str]]:
    return [(regex.compile(old), new) for old, new in rules("spelling", language)["respellings"]]


def unquoted(texts: Sequence[str]) -> str:
    """The texts, one a line, without quotation marks or dashes, since either may mark speech."""
    lines = unicodedata.normalize("NFC", "\n".join(" ".join(text.split()) for text in texts))
    for characters, replacement in ((_APOSTROPHES, "'"), (_QUOTES + _DASHES, " "), ("\u00ad\u2060", "")):
        for character in characters:
            lines = lines.replace(character, replacement)
    for pattern, replacement in _PUNCTUATION:
        lines = pattern.sub(replacement, lines)
    return lines


def respelt(words: Iterable[str], language: str) -> dict[str, str]:
    """Each word in lower case, with its old and new spellings made one."""
    distinct = list(dict.fromkeys(words))
    line = " ".join(distinct).lower()
    for pattern, replacement in _respellings(language):
        line = pattern.sub(replacement, line)
    return dict(zip(distinct, line.split(), strict=True))


def normalised(texts: Sequence[str], language: str) -> list[str]:
    """Unquoted and respelt, with each word's capital kept."""
    lines = unquoted(texts)
    forms = respelt(_WORD.findall(lines), language)
    cased = {word: form.capitalize() if word[0].isupper() else form for word, form in forms.items()}
    return [line.strip() for line in _WORD.sub(lambda word: cased[word[0]], lines).split("\n")]
