"""Laying a translation out as atoms, in the formatting and among the anchors of its source paragraph."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from workbench.book.structure import Paragraph, ParagraphKind, Rendering
from workbench.book.text import Mark, MarkKind, Text
from workbench.errors import CopiaError
from workbench.formats.edition import Edition
from workbench.formats.inline import Step, walk
from workbench.formats.notes import versions
from workbench.formats.office.flow import INITIAL, Atom, Flow, Look, Role, Wrapper
from workbench.formats.xml import xml_safe

_Place = TypeVar("_Place")
_SAFE_ADDRESSES = ("http://", "https://", "mailto:")


def is_outward(mark: Mark) -> bool:
    """Whether it is a link that still leads somewhere in a new file."""
    return mark.kind is MarkKind.LINK and mark.ref.lower().startswith(_SAFE_ADDRESSES)


def stretches(plain: str, marks: Iterable[Mark]) -> Iterator[tuple[str | Mark, list[Mark]]]:
    """Characters and marks without width, each with the marks round it, outermost first."""
    active: list[Mark] = []
    for step in walk(xml_safe(plain), marks):
        if isinstance(step, str) or step[0] is Step.POINT:
            around = sorted(active, key=lambda mark: (mark.start, -mark.end))
            yield (step if isinstance(step, str) else step[1]), around
        elif step[0] is Step.OPEN:
            active.append(step[1])
        else:
            active.pop()


def changed(edition: Edition, places: Mapping[str, _Place]) -> Iterator[tuple[Paragraph, _Place]]:
    """The paragraphs to write, each with its place in the original. The others stay exactly as they are."""
    for paragraph in edition.book.paragraphs():
        texts = versions(paragraph, edition)
        if len(texts) > 1 if edition.bilingual else texts[0] != paragraph.text():
            if paragraph.origin not in places:
                raise CopiaError(
                    f"Paragraph {paragraph.id} is not in {edition.original.name}; export to another format."
                )
            yield paragraph, places[paragraph.origin]


def translated_title(edition: Edition, title: str) -> str:
    """A title has a translation if it stands in the book."""
    wanted = title.casefold().split()
    same = (one for one in edition.book.paragraphs() if one.text().plain.casefold().split() == wanted)
    found = next(same, None) if wanted else None
    return xml_safe(" ".join(found.text(edition.texts).plain.split()) or title if found else title)


class Arrangement:
    def __init__(self, flow: Flow, paragraph: Paragraph, texts: Rendering) -> None:
        self._flow, self._paragraph, self._texts = flow, paragraph, texts
        self._text = paragraph.text(texts)
        self._dresses = {atom.dress.origin: atom.dress for atom in flow.body if atom.text}
        self._by_look = {atom.dress.look: atom.dress for atom in flow.words if not flow.link(atom)}
        self._wrappers: dict[str, Wrapper] = {}
        self._links: dict[str | None, Wrapper] = {}
        for atom in reversed(flow.words):
            for wrapper in atom.wrappers:
                self._wrappers[wrapper.origin] = self._links[wrapper.address] = wrapper
                if wrapper.address is not None:
                    self._dresses[wrapper.origin] = atom.dress
        kinds = {mark.kind for mark in self._text.marks}
        heading = paragraph.kind is ParagraphKind.HEADING
        self._italic = flow.italic and (heading or MarkKind.EMPHASIS not in kinds)
        self._bold = flow.bold and (heading or MarkKind.STRONG not in kinds)

    def replacing(self) -> list[Atom]:
        """The translation in its source's place, with everything that the source held besides words."""
        flow = self._flow
        points = [Mark(MarkKind.OBJECT, at, at, str(index)) for index, at in sorted(self._offsets().items())]
        head, tail = ([self._placed(atom, ()) for atom in edge] for edge in (flow.head, flow.tail))
        return [*head, *self._spaced(self._with_initial(list(self._atoms(points)))), *tail]

    def following(self) -> list[Atom]:
        """The translation under its source, which keeps the notes, pictures and anchors."""
        atoms = [*(atom for atom in self._flow.head if atom.text), *self._atoms([])]
        return [
            replace(one, wrappers=tuple(w for w in one.wrappers if w.address is not None)) for one in atoms
        ]

    def _atoms(self, points: Sequence[Mark]) -> Iterator[Atom]:
        spans = [mark for mark in self._text.marks if mark.start < mark.end]
        for piece, around in stretches(self._text.plain, [*spans, *self._unmarked_numbers(), *points]):
            inner = [wrapper for mark in around if (wrapper := self._wrapper(mark))]
            wrappers = _one_link([*self._flow.enclosing, *inner])
            if isinstance(piece, str):
                yield self._dressed(piece, around, wrappers)
            else:
                within = 0 < piece.start < len(self._text.plain)
                yield self._placed(self._flow.body[int(piece.ref)], wrappers if within else ())

    def _unmarked_numbers(self) -> Iterator[Mark]:
        """Marks for the fields that a draft has none for, where a field's number stands in it once."""
        source, marked = self._paragraph.text(), {mark.origin for mark in self._text.marks}
        lacking = {
            source.plain[mark.start : mark.end]: mark
            for mark in source.marks
            if mark.kind is MarkKind.STYLE and mark.origin in self._wrappers and mark.origin not in marked
        }
        places: dict[str, list[tuple[int, int]]] = {}
        for number in re.finditer(r"\d+", self._text.plain) if lacking else ():
            places.setdefault(number[0], []).append(number.span())
        for shown, mark in lacking.items():
            if len(places.get(shown, ())) == 1:
                yield mark.moved(*places[shown][0])

    def _wrapper(self, mark: Mark) -> Wrapper | None:
        if mark.kind is not MarkKind.LINK:
            return self._wrappers.get(mark.origin) if mark.kind is MarkKind.STYLE else None
        known = self._wrappers.get(mark.origin)
        if known and known.address == mark.ref:
            return known
        if mark.ref not in self._links and is_outward(mark):
            self._links[mark.ref] = Wrapper("", address=xml_safe(mark.ref))
        return self._links.get(mark.ref)

    def _dressed(self, characters: str, around: Sequence[Mark], wrappers: tuple[Wrapper, ...]) -> Atom:
        kinds = {mark.kind for mark in around}
        origins = [one.origin for one in wrappers if one not in self._flow.enclosing]
        origins += [mark.origin for mark in around if mark.kind is MarkKind.STYLE]
        own = next((self._dresses[one] for one in reversed(origins) if one and one in self._dresses), None)
        dress = own or self._flow.base
        look = Look(
            self._italic or MarkKind.EMPHASIS in kinds,
            self._bold or MarkKind.STRONG in kinds,
            dress.look.rest,
        )
        if dress.look != look:
            dress = self._by_look.get(look, dress)
        return Atom(Role.TEXT, characters, dress, wrappers, look=look)

    def _placed(self, atom: Atom, around: tuple[Wrapper, ...]) -> Atom:
        """It keeps the wrappers that no mark stands for: those round the paragraph, or round no words."""
        own = (w for w in atom.wrappers if w in self._flow.enclosing or w.origin not in self._wrappers)
        return replace(atom, wrappers=_one_link([*around, *own]))

    def _offsets(self) -> dict[int, int]:
        """Where each atom that is not text goes, by its index in the source."""
        body = self._flow.body
        sources, targets = _sentence_bounds(self._paragraph, self._texts, self._text)
        offsets = {}
        for index, (atom, at) in enumerate(zip(body, self._flow.starts, strict=False)):
            if atom.role is Role.OPENER:
                offsets[index] = targets[max(bisect_right(sources, at) - 1, 0)]
            elif atom.role is not Role.TEXT:
                offsets[index] = targets[min(bisect_left(sources, at), len(targets) - 1)]
        waiting = {
            a.origin: i for i, a in enumerate(body) if a.role in (Role.NOTE, Role.OBJECT, Role.FURNITURE)
        }
        nameless = []
        for mark in self._text.marks:
            if mark.kind in (MarkKind.NOTE, MarkKind.OBJECT):
                if mark.origin in waiting:
                    offsets[waiting.pop(mark.origin)] = mark.start
                elif not mark.origin:
                    nameless.append(mark)
        by_ref: dict[str, list[int]] = {}
        for index in reversed(waiting.values()):
            by_ref.setdefault(body[index].ref, []).append(index)
        for mark in nameless:
            if by_ref.get(mark.ref):
                offsets[by_ref[mark.ref].pop()] = mark.start
        return offsets

    def _spaced(self, atoms: list[Atom]) -> list[Atom]:
        """With the space that parts the words from a picture before or after them, which no segment holds."""
        worded = [index for index, atom in enumerate(atoms) if atom.text]
        source, plain = self._flow.plain, self._text.plain
        if not worded or not source.strip():
            return atoms
        lead, trail = source[: -len(source.lstrip())], source[len(source.rstrip()) :]
        if trail and worded[-1] + 1 < len(atoms) and plain[-1:].strip():
            atoms.insert(worded[-1] + 1, Atom(Role.TEXT, trail, self._flow.base, self._flow.enclosing))
        if lead and worded[0] and plain[:1].strip():
            atoms.insert(worded[0], Atom(Role.TEXT, lead, self._flow.base, self._flow.enclosing))
        return atoms

    def _with_initial(self, atoms: list[Atom]) -> list[Atom]:
        index = next((index for index, atom in enumerate(atoms) if atom.text), None)
        if self._flow.initial and index is not None and (letter := INITIAL.match(atoms[index].text)):
            first = replace(atoms[index], text=letter[0], dress=self._flow.initial, look=None)
            rest = atoms[index].text[letter.end() :]
            atoms[index : index + 1] = [first, replace(atoms[index], text=rest)] if rest else [first]
        return atoms


def _one_link(wrappers: Iterable[Wrapper]) -> tuple[Wrapper, ...]:
    """Links cannot nest."""
    distinct = list(dict.fromkeys(wrappers))
    link = next((one for one in reversed(distinct) if one.address is not None), None)
    return tuple(one for one in distinct if one.address is None or one is link)


def _sentence_bounds(paragraph: Paragraph, texts: Rendering, whole: Text) -> tuple[list[int], list[int]]:
    """The start and end of each segment, in the source and in the translation."""
    sources: list[int] = []
    targets: list[int] = []
    start = end = 0
    for segment in paragraph.segments:
        plain = texts.get(segment.id, Text()).plain
        found = max(whole.plain.find(plain, end), end)
        end = found + len(plain)
        sources += start, start + len(segment.text.plain)
        targets += found, end
        start = sources[-1] + len(segment.gap)
    return sources, targets


def nested(atoms: Iterable[Atom]) -> Iterator[Atom | tuple[Step, Wrapper]]:
    """Atoms and the edges of their wrappers. A link may come in pieces; a field or a control only once."""
    stack: list[Wrapper] = []
    spent: set[Wrapper] = set()
    for atom in (*atoms, None):
        wanted = atom.wrappers if atom else ()
        while stack != [one for one in wanted if one not in spent][: len(stack)]:
            closed = stack.pop()
            if closed.address is None:
                spent.add(closed)
            yield Step.CLOSE, closed
        for wrapper in [one for one in wanted if one not in spent][len(stack) :]:
            stack.append(wrapper)
            yield Step.OPEN, wrapper
        if atom:
            yield atom
