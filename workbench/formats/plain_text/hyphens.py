"""Whether a hyphen at a line's end belongs to its word."""

from collections import Counter
from functools import cached_property

import regex

_BROKEN = regex.compile(r"(?<!\p{L})(\p{L}++)-\n(?=(\p{Ll}\p{L}*))")
_BROKEN_AS_TYPED = regex.compile(r"(?<!\p{L})\p{L}++-[ \t]*+[\n\f]\s*+\p{L}+")
_WORD = regex.compile(r"(\p{L}+)(?=(-\p{L}+)?)")


def is_word(word: str, language: str) -> bool:
    import simplemma

    try:
        return simplemma.is_known(word, language)
    except ValueError:  # it has no dictionary for the language
        return False


class Spelling:
    """How a book spells its words where no line end breaks them."""

    def __init__(self, text: str, language: str) -> None:
        self._text = text
        self._language = language

    @cached_property
    def _counts(self) -> Counter[str]:
        words = _WORD.findall(_BROKEN_AS_TYPED.sub(" ", self._text).lower())
        return Counter(word for word, _ in words) + Counter(word + more for word, more in words if more)

    def mended(self, lines: str) -> str:
        """With "pla-" and "ces" one word again. "well-" and "known" are left as they are."""
        if "-\n" not in lines:
            return lines
        return _BROKEN.sub(lambda end: end[1] if self._is_one_word(end[1], end[2]) else end[0], lines)

    def _is_one_word(self, head: str, tail: str) -> bool:
        first, second = head.lower(), tail.lower()
        solid, hyphenated = self._counts[first + second], self._counts[f"{first}-{second}"]
        if solid or hyphenated:
            return solid > hyphenated
        compound = all(self._counts[half] or is_word(half, self._language) for half in (first, second))
        return not compound and is_word(head + tail, self._language)
