"""Between text with marks and the nested elements that markup formats have."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from enum import Enum, auto
from itertools import pairwise

from workbench.book.text import Mark, MarkKind, Text

_WHITE_SPACE = re.compile(r"[ \t\r\n\f]+")


def flowed(characters: str) -> str:
    """With each run of white space as one space, as HTML shows it."""
    return _WHITE_SPACE.sub(" ", characters)


class Step(Enum):
    OPEN = auto()
    CLOSE = auto()
    POINT = auto()  # a mark with no width


def walk(
    plain: str, marks: Iterable[Mark], interrupts: Callable[[Mark, Mark], bool] = lambda point, outer: False
) -> Iterator[str | tuple[Step, Mark]]:
    """Characters and the edges of marks, properly nested: a mark that crosses another is closed and reopened.

    So is a mark round a point that `interrupts` it, as a note reference does a link.
    """
    points: dict[int, list[Mark]] = defaultdict(list)
    opening: dict[int, list[Mark]] = defaultdict(list)
    edges = {0, len(plain)}
    for mark in marks:
        (points if mark.start == mark.end else opening)[mark.start].append(mark)
        edges |= {mark.start, mark.end}
    stack: list[Mark] = []
    for offset, following in pairwise([*sorted(edges), len(plain)]):
        here = points.get(offset, ())
        ends = [mark.end == offset or any(interrupts(point, mark) for point in here) for mark in stack]
        kept = [*ends, True].index(True)
        resumed = [mark for mark in stack[kept:] if mark.end > offset]
        while len(stack) > kept:
            yield Step.CLOSE, stack.pop()
        for mark in here:
            yield Step.POINT, mark
        for mark in sorted([*resumed, *opening.get(offset, ())], key=lambda mark: -mark.end):
            stack.append(mark)
            yield Step.OPEN, mark
        if following > offset:
            yield plain[offset:following]


class TextBuilder:
    """Gathers a paragraph's text as a reader meets its characters and elements."""

    def __init__(self) -> None:
        self._parts: list[str] = []
        self._length = 0
        self._marks: list[Mark] = []
        self._unclosed: list[int] = []

    def add(self, characters: str) -> None:
        if characters:
            self._parts.append(characters)
            self._length += len(characters)

    def add_flowing(self, characters: str) -> None:
        """Add characters whose runs of white space count as one space, as in HTML."""
        shown = flowed(characters)
        self.add(shown.lstrip(" ") if not self._parts or self._parts[-1][-1] in " \n" else shown)

    def point(self, kind: MarkKind, ref: str = "", origin: str = "") -> None:
        self._marks.append(Mark(kind, self._length, self._length, ref, origin))

    def open(self, kind: MarkKind, ref: str = "", origin: str = "") -> None:
        self._unclosed.append(len(self._marks))
        self.point(kind, ref, origin)

    def close(self) -> None:
        index = self._unclosed.pop()
        self._marks[index] = self._marks[index].moved(self._marks[index].start, self._length)

    def text(self) -> Text:
        """What has been gathered. Marks that are still open end here, and those round nothing are dropped."""
        while self._unclosed:
            self.close()
        points = (MarkKind.NOTE, MarkKind.OBJECT)
        marks = tuple(mark for mark in self._marks if mark.start < mark.end or mark.kind in points)
        return Text("".join(self._parts), marks)
