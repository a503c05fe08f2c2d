"""How a `Text` is given to Qt, alike in the editor and in the columns round it."""

import re
from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontInfo, QFontMetricsF, QTextCharFormat, QTextOption

from workbench.book.text import MarkKind

LINE_BREAK = "\u2028"
NOTE_SIGN = "*"
BASELINE = 0.72  # how far down its line the type stands

# Each of these would end a paragraph of Qt's.
_BREAKS = re.compile("[\n\r\u2029\ufdd0\ufdd1]")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")


def qt_length(characters: str) -> int:
    """Qt counts UTF-16 units, where Python counts characters."""
    return len(characters.encode("utf-16-le", "surrogatepass")) // 2


def plain_offset(characters: str, position: int) -> int:
    """The offset in a string of a position of Qt's."""
    return len(characters.encode("utf-16-le", "surrogatepass")[: 2 * position].decode("utf-16-le", "ignore"))


def one_paragraph(characters: str) -> str:
    return _BREAKS.sub(LINE_BREAK, characters)


def line_step(font: QFont) -> int:
    return round(max(QFontMetricsF(font).height(), QFontInfo(font).pixelSize() * 1.45))


def has_right_to_left(characters: str) -> bool:
    return bool(_RIGHT_TO_LEFT.search(characters))


def direction(characters: str) -> Qt.LayoutDirection:
    """That of most letters, since a Hebrew sentence may well open with a Latin name."""
    count = len(_RIGHT_TO_LEFT.findall(characters))
    backwards = count and 2 * count > sum(map(str.isalpha, characters))
    return Qt.LayoutDirection.RightToLeft if backwards else Qt.LayoutDirection.LeftToRight


def flow(heading: Qt.LayoutDirection) -> QTextOption:
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    option.setTextDirection(heading)
    return option


def style_of(kinds: Iterable[MarkKind]) -> QTextCharFormat:
    style = QTextCharFormat()
    for kind in kinds:
        if kind is MarkKind.EMPHASIS:
            style.setFontItalic(True)
        elif kind is MarkKind.STRONG:
            style.setFontWeight(QFont.Weight.Bold)
        elif kind is MarkKind.LINK:
            style.setFontUnderline(True)
    return style
