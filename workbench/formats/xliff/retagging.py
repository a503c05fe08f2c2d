"""Writing a translation's marks with the codes that another tool's file already has."""

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping
from copy import deepcopy
from itertools import count

from lxml import etree

from workbench.book.text import Mark, MarkKind, Text
from workbench.formats.inline import Step, walk
from workbench.formats.xliff.codes import WRAPPERS, Code, name_of
from workbench.formats.xliff.document import Slot
from workbench.formats.xliff.states import MEMOQ_STATUS
from workbench.formats.xliff.tagging import TYPES, TYPES_2, add, add_characters, unplaced

_FORMATTING = (MarkKind.EMPHASIS, MarkKind.STRONG)


def retag(holder: etree._Element, text: Text, slot: Slot, trados: Mapping[MarkKind, str] | None) -> None:
    """Fill an empty target. In a Trados file a tag must be defined, and `trados` has an id for some kinds."""
    marks = [mark.moved(mark.start, mark.end) for mark in text.marks]  # distinct objects, told apart by id
    codes, missing = _matched(marks, slot)
    fresh = _fresh_ids(slot.unit)
    for mark in marks:
        if id(mark) not in codes and (made := _new_code(holder, mark, slot, trados, fresh)):
            codes[id(mark)] = made
    written: set[int] = set()
    stack = [holder]
    closers: list[etree._Element | None] = []
    for event in walk(text.plain, [mark for mark in marks if id(mark) in codes]):
        if isinstance(event, str):
            add_characters(stack[-1], event)
            continue
        step, code = event[0], codes[id(event[1])]
        if step is Step.POINT:
            stack[-1].append(_copy(code.first))
        elif step is Step.OPEN:
            first, last = _pair(code, fresh if id(code) in written else None)
            written.add(id(code))
            stack[-1].append(first)
            closers.append(last)
            if last is None:
                stack.append(first)
        elif (closer := closers.pop()) is None:
            stack.pop()
        else:
            stack[-1].append(closer)
    # The file's own program needs its codes back to rebuild the document, though it can do without italics.
    for code in missing:
        if code.mark.start == code.mark.end:
            holder.append(_copy(code.first))
        elif code.mark.kind not in _FORMATTING or code.first.get("canDelete") == "no":
            holder.extend(element for element in _pair(code, None) if element is not None)


def _matched(marks: list[Mark], slot: Slot) -> tuple[dict[int, Code], list[Code]]:
    """The code for each mark that has one, by the mark's id, and the source's codes that no mark took."""
    exact: dict[Mark, deque[Code]] = defaultdict(deque)
    for code in slot.source.codes:
        exact[unplaced(code.mark)].append(code)
    # A pair may serve again, as when one italic phrase becomes two. The old target may have codes of its own.
    spare = {unplaced(code.mark): code for code in slot.target.codes if unplaced(code.mark) not in exact}
    spare |= {unplaced(c.mark): c for c in slot.source.codes if c.mark.start < c.mark.end}
    codes = {id(mark): same.popleft() for mark in marks if (same := exact[unplaced(mark)])}
    taken = set(map(id, codes.values()))
    alike: dict[tuple[MarkKind, bool], deque[Code]] = defaultdict(deque)
    for code in slot.source.codes:
        if id(code) not in taken:
            alike[code.mark.kind, code.mark.start == code.mark.end].append(code)
    formatting = {code.mark.kind: code for code in slot.source.codes if code.mark.kind in _FORMATTING}
    for mark in marks:
        if id(mark) in codes:
            continue
        if mark.origin and unplaced(mark) in spare:
            codes[id(mark)] = spare[unplaced(mark)]
        elif unused := alike[mark.kind, mark.start == mark.end]:
            codes[id(mark)] = unused.popleft()
        elif mark.kind in formatting:
            codes[id(mark)] = formatting[mark.kind]
    taken = set(map(id, codes.values()))
    return codes, [code for code in slot.source.codes if id(code) not in taken]


def _new_code(
    holder: etree._Element,
    mark: Mark,
    slot: Slot,
    trados: Mapping[MarkKind, str] | None,
    fresh: Iterator[str],
) -> Code | None:
    """For italics or bold that the translator added."""
    if mark.kind not in _FORMATTING or mark.start == mark.end:
        return None
    scrap = etree.Element(holder.tag)
    if trados is not None:
        return Code(mark, add(scrap, "g", id=trados[mark.kind])) if mark.kind in trados else None
    number = next(fresh)
    if name_of(slot.unit) == "unit":
        return Code(mark, add(scrap, "pc", id=number, **TYPES_2[mark.kind]))
    if MEMOQ_STATUS in slot.unit.attrib:
        first = add(scrap, "bpt", "{}", id=number, ctype=TYPES[mark.kind])
        return Code(mark, first, add(scrap, "ept", "{}", id=number))
    return Code(mark, add(scrap, "g", id=number, ctype=TYPES[mark.kind]))


def _pair(code: Code, fresh: Iterator[str] | None) -> tuple[etree._Element, etree._Element | None]:
    """An empty wrapper, or an opening and a closing code. XLIFF 2 wants a `fresh` id for a second use."""
    if name_of(code.first) in WRAPPERS:
        first = etree.Element(code.first.tag, {str(k): str(v) for k, v in code.first.items()})
    else:
        first = _copy(code.first)
    last = None if code.last is None else _copy(code.last)
    if fresh and name_of(first) in ("pc", "sc"):
        if not any(str(name).startswith("dataRef") for name in first.attrib):
            first.set("copyOf", first.get("id", ""))
        first.set("id", number := next(fresh))
        if last is not None:
            last.set("startRef", number)
    return first, last


def _copy(element: etree._Element) -> etree._Element:
    copy = deepcopy(element)
    copy.tail = None
    return copy


def _fresh_ids(unit: etree._Element) -> Iterator[str]:
    used = {element.get(name) for element in unit.iter("*") for name in ("id", "rid")}
    yield from (number for number in map(str, count(1)) if number not in used)
