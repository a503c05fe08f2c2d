"""What an edit does to a text and its marks."""

from rapidfuzz.distance import Postfix, Prefix

from workbench.book.text import Mark, MarkKind, Text


def altered(old: str, new: str, cursor: int) -> tuple[int, int, int]:
    """Where two strings part, and where the difference ends in each.

    Among repeated letters that is ambiguous, so it is taken to end at `cursor`, an offset of the new string.
    """
    tail = Postfix.similarity(old, new[cursor:])
    start = Prefix.similarity(old[: len(old) - tail], new[: len(new) - tail])
    tail = Postfix.similarity(old[start:], new[start:])
    return start, len(old) - tail, len(new) - tail


def covered(text: Text, kind: MarkKind, start: int, end: int) -> bool:
    """Whether every character of a span, spaces aside, has a kind of mark."""
    spans = [range(mark.start, mark.end) for mark in text.marks if mark.kind is kind]
    return all(text.plain[at].isspace() or any(at in span for span in spans) for at in range(start, end))


def marked(text: Text, kind: MarkKind, start: int, end: int, on: bool) -> Text:
    """With a kind of mark put on a span or taken off it. A mark that grows keeps its origin."""
    met = [mark for mark in text.marks if mark.kind is kind and mark.start <= end and start <= mark.end]
    held = any(mark.start <= start and end <= mark.end for mark in met)
    crossed = any(mark.start < end and start < mark.end for mark in met)
    if start == end or (held if on else not crossed):
        return text
    marks = [mark for mark in text.marks if mark not in met]
    if on:
        first = met[0] if met else Mark(kind, start, end)
        marks.append(first.moved(min([start, *(m.start for m in met)]), max([end, *(m.end for m in met)])))
    else:
        marks += (mark.moved(mark.start, start) for mark in met if mark.start < start)
        marks += (mark.moved(end, mark.end) for mark in met if end < mark.end)
    return Text(text.plain, tuple(sorted(marks, key=lambda mark: (mark.start, -mark.end))))
