"""Making users' names fit a chart, in a font that has their letters."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import cache

import regex
from matplotlib import font_manager

_FACE = "DejaVu Sans"  # comes with matplotlib
_UNPRINTABLE = regex.compile(r"[\s\p{Cc}\p{Cs}\uFFFE\uFFFF]+")
_BREAKS = " -_/."


def printable(text: str) -> str:
    """On one line, without the characters that XML forbids."""
    return _UNPRINTABLE.sub(" ", text).strip()


def fitted(names: Sequence[str], width: int, lines: int = 2) -> list[str]:
    """Each in lines of `width` letters, less its middle if need be. Different names stay different."""
    short = [_wrapped(printable(name), width, lines) for name in names]
    meanings = Counter(text for text, _ in set(zip(short, names, strict=True)))
    return [text if meanings[text] == 1 else f"{text} ({at})" for at, text in enumerate(short, 1)]


def breadth(text: str) -> int:
    """Of the longest line, in letters."""
    return max(sum(map(_breadth, regex.findall(r"\X", line))) for line in text.split("\n"))


def families(text: str) -> list[str]:
    """The usual face, then installed ones for the letters that it lacks."""
    found = [_FACE]
    lacking = {ord(letter) for letter in text if letter.isprintable()} - _letters(_FACE)
    for family in _installed() if lacking else ():
        if covered := lacking & _letters(family):
            found.append(family)
            if not (lacking := lacking - covered):
                break
    return found


def _breadth(letter: str) -> int:
    return 2 if unicodedata.east_asian_width(letter[0]) in "WF" else 1


def _within(letters: Sequence[str], width: int) -> int:
    """How many of the letters fit."""
    for count, letter in enumerate(letters):
        if (width := width - _breadth(letter)) < 0:
            return count
    return len(letters)


def _wrapped(text: str, width: int, lines: int) -> str:
    letters = regex.findall(r"\X", text)
    fit = _within(letters, width)
    if fit == len(letters):
        return text
    if lines == 1:
        # Names of checkpoints and generations differ at their ends.
        tail = _within(letters[::-1], width * 2 // 3)
        return "".join([*letters[: _within(letters, width // 3 - 1)], "…", *letters[-tail:]])
    cut = next((at for at in range(fit, fit // 2, -1) if letters[at - 1] in _BREAKS), fit)
    return (
        "".join(letters[:cut]).rstrip() + "\n" + _wrapped("".join(letters[cut:]).lstrip(), width, lines - 1)
    )


@cache
def _installed() -> list[str]:
    upright = (font for font in font_manager.fontManager.ttflist if font.style == "normal")
    names = {font.name for font in upright if font.weight == 400 and "Last Resort" not in font.name}
    return sorted(names, key=lambda name: ("Sans" not in name, "Mono" in name, name))


@cache
def _letters(family: str) -> frozenset[int]:
    path = font_manager.findfont(font_manager.FontProperties(family=[family]))
    return frozenset(font_manager.get_font(path).get_charmap())
