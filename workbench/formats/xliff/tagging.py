"""Writing marks as inline codes, in a file of Copia's own making."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from itertools import count

from lxml import etree

from workbench.book.text import Mark, MarkKind, Text
from workbench.formats.inline import Step
from workbench.formats.xml import xml_safe

TYPES = {MarkKind.EMPHASIS: "italic", MarkKind.STRONG: "bold", MarkKind.LINK: "link"}
TYPES_2 = {
    MarkKind.EMPHASIS: {"type": "fmt", "subType": "xlf:i"},
    MarkKind.STRONG: {"type": "fmt", "subType": "xlf:b"},
    MarkKind.LINK: {"type": "link"},
}

Spelling = Callable[[etree._Element, Step, Mark, str], None]
"""Adds to an element the code for one edge of a mark, which has the given number."""


def add(parent: etree._Element, name: str, text: str = "", /, **attributes: str) -> etree._Element:
    """A new last child in its parent's namespace."""
    namespace, brace, _ = parent.tag.rpartition("}")
    child = etree.SubElement(parent, namespace + brace + name, attributes)
    child.text = xml_safe(text) or None
    return child


def add_characters(parent: etree._Element, characters: str) -> None:
    last = next(parent.iterchildren(reversed=True), None)
    if last is None:
        parent.text = (parent.text or "") + xml_safe(characters)
    else:
        last.tail = (last.tail or "") + xml_safe(characters)


def closing_code(mark: Mark) -> str:
    return f"</copia-{mark.kind}>"


def write_codes(holder: etree._Element, text: Text, spell: Spelling, source: Text | None = None) -> None:
    """Codes come in pairs, not as wrappers, so marks that cross stay whole.

    A mark that is also in `source` gets the number that it has there.
    """
    edges = []
    for index, (mark, number) in enumerate(zip(text.marks, _numbers(text, source or Text()), strict=True)):
        edges.append(
            ((mark.start, 1, index), Step.OPEN if mark.start < mark.end else Step.POINT, mark, number)
        )
        if mark.start < mark.end:
            edges.append(((mark.end, 0, -index), Step.CLOSE, mark, number))
    written = 0
    for (offset, _, _), step, mark, number in sorted(edges, key=lambda edge: edge[0]):
        add_characters(holder, text.plain[written:offset])
        spell(holder, step, mark, str(number))
        written = offset
    add_characters(holder, text.plain[written:])


def _numbers(text: Text, source: Text) -> Iterator[int]:
    numbers: dict[Mark, deque[int]] = defaultdict(deque)
    for number, mark in enumerate(source.marks, 1):
        numbers[unplaced(mark)].append(number)
    fresh = count(len(source.marks) + 1)
    for mark in text.marks:
        same = numbers[unplaced(mark)]
        yield same.popleft() if same else next(fresh)


def unplaced(mark: Mark) -> Mark:
    """What is left of a mark when it does not matter where it stands."""
    return mark.moved(0, int(mark.start < mark.end))


def serialised(root: etree._Element) -> bytes:
    return etree.tostring(root.getroottree(), encoding="UTF-8", xml_declaration=True) + b"\n"


def lay_out(root: etree._Element, *names: str) -> None:
    """Put each child of the named elements on a line of its own."""
    for element in root.iter(*(f"{{*}}{name}" for name in names)):
        element.text = "\n"
        for child in element:
            child.tail = "\n"
