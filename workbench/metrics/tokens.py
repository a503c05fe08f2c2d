"""What counts as a word."""

import string
import sys
import unicodedata
from collections.abc import Callable, Iterable
from functools import cache
from itertools import accumulate, islice, pairwise, repeat

import numpy as np
import regex
from numpy.typing import NDArray

from workbench.metrics.precedence import precedence

_LETTER, _JOINER, _LINE_END = 1, 2, 3
_BATCH = 500  # texts
_LAST_CODE = 0x33FFF  # Unicode has no letter beyond this
_PLAIN_FORMS = {"’": "'", "‘": "'", "ʼ": "'", "‐": "-", "‑": "-", "\u00ad": "", "\u2060": ""}
_JOINERS = "'-\u200c\u200d"  # the last two stand inside Persian and Indic words
_OUTER = string.punctuation + "“”„‘’‚«»‹›—–…\u00a0\u202f"

_LIBRARY_FORMS = dict.fromkeys(string.punctuation, " ") | dict.fromkeys(string.digits + "-–—", "")


@cache
def _kinds() -> NDArray[np.uint8]:
    """Letter, joiner, line end or none of them, by code point."""
    kinds = np.zeros(_LAST_CODE + 1, np.uint8)
    characters = np.arange(_LAST_CODE, dtype="<u4").tobytes().decode("utf-32-le", "surrogatepass")
    for run in regex.finditer(r"[\p{L}\p{M}--\p{Variation_Selector}]+", characters, regex.V1):
        kinds[run.start() : run.end()] = _LETTER
    kinds[[ord(joiner) for joiner in _JOINERS]] = _JOINER
    kinds[ord("\n")] = _LINE_END
    return kinds


def _replaced(text: str, forms: dict[str, str]) -> str:
    # Much faster than str.translate, once a text has any character beyond ASCII.
    for old, new in forms.items():
        text = text.replace(old, new)
    return text


def _spaced(text: str) -> str:
    """The text with a space for every character that is no part of a word, and no line end.

    A table look-up over the whole text is several times as fast as a pattern matched word by word.
    """
    text = _replaced(text, _PLAIN_FORMS)
    codes = np.frombuffer(f" {text} ".encode("utf-32-le", "surrogatepass"), "<u4")
    kinds = _kinds().take(codes, mode="clip")
    letter = kinds == _LETTER
    kept = letter[1:-1] | ((kinds[1:-1] == _JOINER) & letter[:-2] & letter[2:])
    kept |= kinds[1:-1] == _LINE_END
    return str(((codes[1:-1] - 32) * kept + 32).tobytes(), "utf-32-le")


def _bare(text: str) -> str:
    """The words and spaces. A lone word, as most texts that come one by one are, needs no table."""
    word = text.strip(_OUTER)
    return word if word.isalpha() and "ʼ" not in word else _spaced(text)


def words(text: str) -> list[str]:
    """Case-folded NFC words, with inner apostrophes and hyphens. Digits and punctuation are left out."""
    return unicodedata.normalize("NFC", _bare(text).casefold()).split()


def words_of_each(texts: Iterable[str]) -> list[list[str]]:
    """`words` for many short texts at a fraction of the cost. Equal words are one object, to save memory."""
    found, remaining = [], iter(texts)
    while batch := [_replaced(text, _PLAIN_FORMS) + " " for text in islice(remaining, _BATCH)]:
        spaced = _spaced("".join(batch))
        for start, end in pairwise(accumulate(map(len, batch), initial=0)):
            precedence.give_way()
            tokens = unicodedata.normalize("NFC", spaced[start:end].casefold()).split()
            found.append(list(map(sys.intern, tokens)))
    return found


def spaced_lines(texts: Iterable[str]) -> str:
    """A line for each text, with nothing but its words, as they are written, and spaces."""
    return _spaced("\n".join([*map(str.replace, texts, repeat("\n"), repeat(" ")), ""]))


def written_words(text: str) -> list[str]:
    """The same words as `words`, in their own case."""
    return unicodedata.normalize("NFC", _bare(text)).split()


def lexicalrichness_words(text: str) -> list[str]:
    """LexicalRichness's tokens: dashes and digits vanish, and only ASCII punctuation parts words."""
    return _replaced(text.lower(), _LIBRARY_FORMS).split()


TOKENISERS: dict[str, Callable[[str], list[str]]] = {"words": words, "lexicalrichness": lexicalrichness_words}


def tokenised(texts: Iterable[str], tokeniser: str) -> list[list[str]]:
    """Each text's tokens, by one of the `TOKENISERS`."""
    return words_of_each(texts) if tokeniser == "words" else list(map(TOKENISERS[tokeniser], texts))
