"""Which words set one text apart from another."""

import regex
from rapidfuzz.distance import Indel

# Scripts that are written without spaces are compared a character at a time.
_WORD = regex.compile(
    r"(?V1)[\p{Han}\p{Hiragana}\p{Katakana}]"
    r"|[\w--[\p{Han}\p{Hiragana}\p{Katakana}]]+(?:['’][\w--[\p{Han}\p{Hiragana}\p{Katakana}]]+)*"
)


def differing(text: str, other: str) -> list[tuple[int, int]]:
    """The spans of the words of `text` that `other` lacks there. Case and punctuation do not count."""
    found = list(_WORD.finditer(text))
    own, others = [_folded(word[0]) for word in found], [_folded(word) for word in _WORD.findall(other)]
    return [
        word.span()
        for step in Indel.opcodes(own, others)
        if step.tag != "equal"
        for word in found[step.src_start : step.src_end]
    ]


def word_at(text: str, offset: int) -> tuple[int, int]:
    """The span of the word that an offset touches, or an empty one."""
    spans = (word.span() for word in _WORD.finditer(text))
    return next(((start, end) for start, end in spans if start <= offset <= end), (offset, offset))


def _folded(word: str) -> str:
    return word.lower().replace("’", "'")
