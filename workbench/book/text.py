"""Text with inline marks. Marks stand apart from the characters, so no text is ever read as markup."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import pairwise


class MarkKind(StrEnum):
    EMPHASIS = "emphasis"
    STRONG = "strong"
    LINK = "link"
    STYLE = "style"  # other formatting, which only the book's own format can write back
    NOTE = "note"  # a note reference; has no width
    OBJECT = "object"  # an image, a page anchor or the like; has no width


@dataclass(frozen=True, slots=True)
class Mark:
    kind: MarkKind
    start: int
    end: int
    ref: str = ""  # a link's address, a note's id, or whatever an object's format needs to write it again
    origin: str = ""  # which element of the original file this was, in its format's own terms

    def moved(self, start: int, end: int) -> "Mark":
        return replace(self, start=start, end=end)


@dataclass(frozen=True, slots=True)
class Text:
    """Characters and their marks, outer marks before inner ones. A line break is a newline."""

    plain: str = ""
    marks: tuple[Mark, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.plain or self.marks)

    def cut(self, offsets: Sequence[int]) -> list["Text"]:
        """The pieces between ascending offsets. A mark with no width that is on a cut goes to the left."""
        pieces = []
        for index, (start, end) in enumerate(pairwise([0, *offsets, len(self.plain)])):
            marks = []
            for mark in self.marks:
                low, high = max(mark.start, start), min(mark.end, end)
                owns_point = mark.start == mark.end and low == high and (low > start or index == 0)
                if low < high or owns_point:
                    marks.append(mark.moved(low - start, high - start))
            pieces.append(Text(self.plain[start:end], tuple(marks)))
        return pieces

    def spliced(self, start: int, end: int, new: str) -> "Text":
        """With `new` in place of the characters from start to end. Marks follow their words."""
        stop = start + len(new)

        def opening(offset: int) -> int:
            return offset + stop - end if offset >= end else start if offset == start else min(offset, stop)

        def closing(offset: int) -> int:
            return offset if offset <= start else max(offset + stop - end, stop) if offset >= end else stop

        marks = []
        for mark in self.marks:
            low, high = opening(mark.start), closing(mark.end)
            if mark.start == mark.end:
                marks.append(mark.moved(high, high))
            elif low < high:
                marks.append(mark.moved(low, high))
        return Text(self.plain[:start] + new + self.plain[end:], tuple(marks))

    def stripped(self) -> "Text":
        if not self.marks:
            return Text(self.plain.strip())
        text = self.spliced(len(self.plain.rstrip()), len(self.plain), "")
        return text.spliced(0, len(text.plain) - len(text.plain.lstrip()), "")


def fitted(text: Text, source: Text | None = None) -> Text:
    """Another file's text without the marks that mean something only in that file. Its emphasis stays."""
    own = {(mark.kind, mark.ref, mark.origin) for mark in source.marks} if source else set()
    marks = []
    for mark in text.marks:
        if (mark.kind, mark.ref, mark.origin) in own:
            marks.append(mark)
        elif mark.kind in (MarkKind.EMPHASIS, MarkKind.STRONG):
            marks.append(Mark(mark.kind, mark.start, mark.end))
    return Text(text.plain, tuple(marks))


def furnished(text: Text, source: Text) -> Text:
    """With what a translation must keep of its source: notes, images, and a link or style round it all."""
    held = Counter((mark.kind, mark.ref, mark.origin) for mark in text.marks)
    outer, points = [], []
    for mark in source.marks:
        key = (mark.kind, mark.ref, mark.origin)
        whole = (mark.start, mark.end) == (0, len(source.plain))
        if held[key]:
            held[key] -= 1
        elif mark.start == mark.end:
            offset = len(text.plain) if mark.start else 0
            points.append(mark.moved(offset, offset))
        elif whole and text.plain and mark.kind in (MarkKind.LINK, MarkKind.STYLE):
            outer.append(mark.moved(0, len(text.plain)))
    return Text(text.plain, (*outer, *text.marks, *points))


def join(parts: Iterable[Text | str]) -> Text:
    """The parts end to end. A mark that only white space interrupts becomes one mark again."""
    plain = ""
    marks: list[Mark] = []
    latest: dict[tuple[MarkKind, str, str], int] = {}
    for part in parts:
        text = Text(part) if isinstance(part, str) else part
        shift = len(plain)
        plain += text.plain
        for mark in text.marks:
            start, end = mark.start + shift, mark.end + shift
            key = (mark.kind, mark.ref, mark.origin)
            earlier = marks[latest[key]] if start < end and key in latest else None
            if earlier and earlier.end <= shift and not plain[earlier.end : start].strip():
                marks[latest[key]] = earlier.moved(earlier.start, end)
                continue
            if start < end:
                latest[key] = len(marks)
            marks.append(mark.moved(start, end))
    return Text(plain, tuple(marks))
