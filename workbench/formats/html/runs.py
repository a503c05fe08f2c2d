"""Putting a text in the place of a run of the original page, with the run's own inline elements."""

from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass

from workbench.book.text import Mark, MarkKind, Text
from workbench.formats.html.elements import INITIAL, is_drop_cap, is_safe_address
from workbench.formats.html.page import Element, Page, anchors_of, empty_copy, name_of, new_element, words_of
from workbench.formats.html.places import INHERITED, Place
from workbench.formats.html.spacing import spaces_round
from workbench.formats.inline import Step, walk
from workbench.formats.xml import xml_safe

_TAGS = {MarkKind.EMPHASIS: "em", MarkKind.STRONG: "strong", MarkKind.LINK: "a"}
_POINTS = (MarkKind.NOTE, MarkKind.OBJECT)
_NEVER_NESTED = ("a", "dfn", "label", "button")


@dataclass(frozen=True, slots=True)
class Run:
    """A place, tied to its nodes so that it holds while the page changes round it."""

    parent: Element
    after: Element | None  # the node whose tail begins the run; None for the parent's own text
    children: Sequence[Element]
    is_whole: bool

    def nodes(self) -> Iterator[Element]:
        return (node for child in self.children for node in child.iter())

    def lead(self) -> str | None:
        return self.parent.text if self.after is None else self.after.tail

    def take(self, into: Element) -> None:
        """Move what the run holds to an empty element."""
        into.text = self.lead()
        into.extend(self.children)

    def put(self, content: Element) -> None:
        """Make an element's content the run's, once the old has been taken."""
        if self.after is None:
            self.parent.text = content.text
            for child in reversed(content):
                self.parent.insert(0, child)
        else:
            self.after.tail = content.text
            last = self.after
            for child in list(content):
                last.addnext(child)
                last = child


def runs_at(page: Page, places: Iterable[Place]) -> Iterator[Run]:
    children: dict[int, list[Element]] = {}
    for place in places:
        parent = page.elements[place.element]
        if place.element not in children:
            children[place.element] = list(parent)
        own = children[place.element]
        after = own[place.start - 1] if place.start else None
        yield Run(parent, after, own[place.start : place.end], place.end - place.start == len(own))


class Composition:
    """The nodes for one text. Beside its source, a text has no ids or pictures, which the source keeps."""

    def __init__(self, page: Page, run: Run, source: Text, beside_source: bool) -> None:
        self._run, self._source, self._beside_source = run, source, beside_source
        nodes = list(run.nodes())
        self._own = {str(page.numbers[node]): node for node in nodes if node in page.numbers}
        self._models = {mark: self._own[mark.origin] for mark in source.marks if mark.origin in self._own}
        self._by_origin = {(mark.kind, mark.origin): model for mark, model in self._models.items()}
        self._by_ref = {(mark.kind, mark.ref): model for mark, model in reversed(self._models.items())}
        self._offsets = {model: mark.start for mark, model in self._models.items() if mark.kind in _POINTS}
        self._spaces = spaces_round(self._offsets, run.lead(), run.children)
        self._breaks = iter([node for node in nodes if name_of(node) == "br"])
        self._capital = self._drop_cap()
        self._written: set[Element] = set()  # the elements whose ids are in the new text
        self._preformatted = any(name_of(e) == "pre" for e in (run.parent, *run.parent.iterancestors()))

    def content(self, text: Text) -> Element:
        """An element that holds the text."""
        holder = new_element(self._run.parent, "span")
        stack = [holder]
        for step in walk(xml_safe(text.plain), self._marks(text), self._interrupts):
            if isinstance(step, str):
                self._characters(stack[-1], step)
            elif step[0] is Step.CLOSE:
                stack.pop()
            elif step[0] is Step.POINT:
                before, after = self._lost_spaces(step[1], text.plain)
                self._characters(stack[-1], before)
                self._point(stack[-1], step[1])
                self._characters(stack[-1], after)
            else:
                stack.append(self._open(stack[-1], step[1]))
        for time in list(holder.iter("{*}time")):
            if len(time) and time.get("datetime") is None:
                time.tag = holder.tag  # such a <time> may hold only text
        if not self._beside_source:
            self._keep_the_rest(holder)
        return holder

    def _marks(self, text: Text) -> list[Mark]:
        marks = [mark for mark in text.marks if (mark.start == mark.end) == (mark.kind in _POINTS)]
        capital, initial = self._capital, INITIAL.match(text.plain)
        if capital and initial:
            self._by_origin[MarkKind.STYLE, capital] = self._own[capital]
            marks.append(Mark(MarkKind.STYLE, 0, initial.end(), origin=capital))
        return marks

    def _drop_cap(self) -> str | None:
        """The origin of the element that holds the source's first letter alone and has no mark."""
        marked = set(self._models.values())
        for origin, element in self._own.items():
            if element not in marked and is_drop_cap(element):
                opens = self._source.plain.startswith(words_of(element))
                return origin if opens and marked.isdisjoint(element.iter()) else None
        return None

    def _model(self, mark: Mark) -> Element | None:
        """The element to copy. A mark that the user made, or pasted from elsewhere, may have none."""
        model = self._by_origin.get((mark.kind, mark.origin))
        if model is None and mark.kind in (MarkKind.NOTE, MarkKind.LINK):
            return self._by_ref.get((mark.kind, mark.ref))
        return model

    def _interrupts(self, point: Mark, outer: Mark) -> bool:
        inner, model = self._model(point), self._model(outer)
        in_link = outer.kind is MarkKind.LINK or (model is not None and name_of(model) == "a")
        return in_link and inner is not None and any(name_of(node) == "a" for node in inner.iter())

    def _lost_spaces(self, point: Mark, plain: str) -> tuple[str, str]:
        """What the page had before and after a point, and its text lost by being trimmed or flowed."""
        model = self._model(point)
        if model is None or model not in self._spaces or model in self._written or self._beside_source:
            return "", ""
        (before, after), at, was_at = self._spaces[model], point.start, self._offsets[model]
        if at == was_at == 0:
            return "", after
        if at == len(plain) and was_at == len(self._source.plain):
            return before, ""
        left, right = plain[at - 1 : at], plain[at : at + 1]
        if before and after and left and right and point.kind is MarkKind.OBJECT and " " in (left, right):
            return " " * bool(left.strip()), " " * bool(right.strip())
        return "", ""

    def _characters(self, parent: Element, characters: str) -> None:
        for index, line in enumerate([characters] if self._preformatted else characters.split("\n")):
            if index:
                model = next(self._breaks, None)
                parent.append(new_element(parent, "br") if model is None else self._shell(model))
            last = next(reversed(parent), None)
            if last is None:
                parent.text = (parent.text or "") + line
            else:
                last.tail = (last.tail or "") + line

    def _point(self, parent: Element, mark: Mark) -> None:
        model = self._model(mark)
        again = self._beside_source or model in self._written
        if model is None or (again and mark.kind is MarkKind.OBJECT):
            return
        copy = deepcopy(model)
        copy.tail = None
        for element in copy.iter("*") if again else ():
            forget_anchors(element)
        self._written.update(model.iter())
        parent.append(copy)

    def _open(self, parent: Element, mark: Mark) -> Element:
        """The element for a mark's text, which is the parent itself if the mark cannot be written."""
        model = self._model(mark)
        if model is not None:
            name = name_of(model)
        elif mark.origin == INHERITED or (mark.kind is MarkKind.LINK and not is_safe_address(mark.ref)):
            return parent
        else:
            name = _TAGS.get(mark.kind, "")
        above = {name_of(e) for end in (parent, self._run.parent) for e in (end, *end.iterancestors())}
        if not name or (name in _NEVER_NESTED and name in above):
            return parent
        if model is None:
            element = new_element(parent, name, {"href": xml_safe(mark.ref)} if name == "a" else None)
            parent.append(element)
            return element
        parent.append(element := self._shell(model))
        if mark.origin == self._capital:
            for inner in list(model.iter("*"))[1:]:
                element.append(shell := self._shell(inner))
                element = shell
        return element

    def _shell(self, model: Element) -> Element:
        shell = empty_copy(model)
        if self._beside_source or model in self._written:
            forget_anchors(shell)
        self._written.add(model)
        return shell

    def _keep_the_rest(self, holder: Element) -> None:
        """Whatever the text had no mark for: pictures and notes go at its end, and ids at its start."""
        for mark in self._source.marks:
            if mark.kind in _POINTS and self._model(mark) not in self._written:
                self._point(holder, mark)
        for element in reversed(self._own.values()):
            for anchor in () if element in self._written else anchors_of(element):
                stub = new_element(holder, "span", {"id": anchor})
                stub.tail, holder.text = holder.text, None
                holder.insert(0, stub)


def forget_anchors(element: Element) -> None:
    for name in ("id", "name") if name_of(element) == "a" else ("id",):
        element.attrib.pop(name, "")
