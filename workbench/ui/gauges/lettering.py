"""Small labels on painted scales."""

from collections.abc import Sequence

from PySide6.QtGui import QFont
from PySide6.QtWidgets import QWidget


def small_font(widget: QWidget) -> QFont:
    font = widget.font()
    font.setPointSizeF(max(font.pointSizeF() * 0.88, 7.5))
    return font


def spread(centres: Sequence[float], sizes: Sequence[float], room: float) -> list[float]:
    """Where labels start along a line: each near its centre, none on another, and all within the room."""
    order = sorted(range(len(centres)), key=centres.__getitem__)
    starts, edge = [0.0] * len(centres), 0.0
    for index in order:
        starts[index] = max(centres[index] - sizes[index] / 2, edge)
        edge = starts[index] + sizes[index]
    for index in reversed(order):
        room = starts[index] = min(starts[index], room - sizes[index])
    return starts
