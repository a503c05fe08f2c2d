"""From an edition to a Markdown file."""

from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile

import regex

from workbench.book.structure import Paragraph, ParagraphKind
from workbench.formats.edition import Edition
from workbench.formats.markdown.inline_writer import InlineWriter, fence_for
from workbench.formats.markdown.syntax import FRONT_MATTER, Container, Holder, Leaf, Place
from workbench.formats.notes import NoteNumbers, versions

_SUFFIXES = (".md", ".markdown")
_SCENE_BREAK = regex.compile(r"\*(?:\s*\*){2,}")
_LANGUAGE_FIELD = regex.compile(r"(?mi)^(lang(?:uage)?:[ \t]*)\S.*")

_Placed = tuple[Place, Paragraph]


def write(edition: Edition) -> bytes:
    return _Writing(edition).document().encode()


def item_markers(edition: Edition) -> dict[int, str]:
    """The dash, bullet or number typed before a paragraph, by its id, if the book came from Markdown."""
    markers: dict[int, str] = {}
    previous: tuple[Container, ...] = ()
    for paragraph in edition.book.paragraphs() if _is_from_markdown(edition) else ():
        containers = Place.from_origin(paragraph.origin).containers if paragraph.origin else ()
        opened = containers[_shared(previous, containers) :]
        markers[paragraph.id] = "".join(f"{one.detail} " for one in opened if one.kind is Holder.ITEM)
        previous = containers
    return markers


def _is_from_markdown(edition: Edition) -> bool:
    return edition.original.name.lower().endswith(_SUFFIXES)


class _Writing:
    def __init__(self, edition: Edition) -> None:
        self._edition = edition
        self._from_markdown = _is_from_markdown(edition)
        self._numbers = NoteNumbers(edition)
        self._inline = InlineWriter(self._numbers, self._from_markdown)

    def document(self) -> str:
        lines = [
            _LANGUAGE_FIELD.sub(lambda field: field[1] + self._edition.language, aside.text) + "\n"
            for aside in self._edition.book.asides
            if self._from_markdown and aside.label == FRONT_MATTER
        ]
        previous: tuple[Container, ...] | None = None
        for containers, paragraph, written in self._blocks():
            shared = _shared(previous or (), containers)
            if previous is not None and not self._is_tight(previous, containers, shared):
                lines.append("".join(map(_indent, containers[:shared])).rstrip())
            indent = "".join(map(_indent, containers))
            first = "".join(map(_indent, containers[:shared]))
            first += "".join(self._opener(container, paragraph) for container in containers[shared:])
            for number, line in enumerate(written.split("\n")):
                prefix = indent if number else first
                lines.append(prefix + line if line else prefix.rstrip())
            previous = containers
        return "\n".join(lines) + "\n"

    def _place(self, paragraph: Paragraph) -> Place:
        if self._from_markdown and paragraph.origin:
            return Place.from_origin(paragraph.origin)
        if paragraph.kind is ParagraphKind.NOTE:
            return Place((Container(Holder.NOTE, self._numbers.of_body(paragraph)),))
        if paragraph.kind is ParagraphKind.VERBATIM:
            return Place(leaf=Leaf.CODE)
        return Place(leaf=Leaf.RULE if _SCENE_BREAK.fullmatch(paragraph.text().plain) else Leaf.TEXT)

    def _blocks(self) -> Iterator[tuple[tuple[Container, ...], Paragraph, str]]:
        placed = ((self._place(paragraph), paragraph) for paragraph in self._edition.book.paragraphs())
        for containers, group in groupby(placed, key=lambda pair: pair[0].containers):
            if containers and containers[-1].kind is Holder.TABLE:
                cells = list(group)
                yield containers, cells[0][1], self._table(containers[-1].detail.split(), cells)
            else:
                for place, paragraph in group:
                    yield from ((containers, paragraph, one) for one in self._leaves(place, paragraph) if one)

    def _leaves(self, place: Place, paragraph: Paragraph) -> Iterator[str]:
        for text in versions(paragraph, self._edition):
            if place.leaf is Leaf.RAW:
                yield text.plain
            elif place.leaf is Leaf.CODE:
                fence = fence_for(text.plain, 3)
                fence = fence.replace("`", "~") + "~~~" if "`" in place.detail else fence
                yield f"{fence}{place.detail}\n{text.plain}\n{fence}"
            elif place.leaf is Leaf.RULE and _SCENE_BREAK.fullmatch(text.plain):
                yield "___" if place.containers else "* * *"  # asterisks would merge with a bullet
            elif place.leaf is Leaf.HTML:
                yield self._inline.between_tags(text)
            elif paragraph.kind is ParagraphKind.HEADING and (line := self._inline.line(text)):
                yield "#" * min(max(paragraph.level, 1), 6) + " " + regex.sub("#$", r"\\#", line)
            else:
                yield self._inline.paragraph(text)

    def _table(self, rule: Sequence[str], cells: Sequence[_Placed]) -> str:
        rows = [[""] * len(rule)]
        for place, paragraph in cells:
            row, column = map(int, place.detail.split())
            rows += [[""] * len(rule) for _ in range(len(rows), row + 1)]
            written = "<br>".join(map(self._inline.line, versions(paragraph, self._edition)))
            rows[row][column] = regex.sub(r"(?<!\\)\|", r"\\|", written)
        return "\n".join(f"| {' | '.join(row)} |" for row in (rows[0], rule, *rows[1:]))

    def _opener(self, container: Container, paragraph: Paragraph) -> str:
        if container.kind is Holder.NOTE:
            return f"[^{self._numbers.of_body(paragraph)}]: "
        return container.detail + " " if container.kind is Holder.ITEM else _indent(container)

    def _is_tight(self, previous: Sequence[Container], containers: Sequence[Container], shared: int) -> bool:
        """Whether a block opens the next item of a tight list, or a list within such an item."""
        lists = [container for container in containers[:shared] if container.kind is Holder.LIST]
        opened = [container.kind for container in containers[shared:]]
        if not lists or lists[-1].detail != "tight" or self._edition.bilingual:
            return False
        if opened[:2] == [
            Holder.LIST,
            Holder.ITEM,
        ]:  # only a list that counts from 1 can follow a line of text
            return len(previous) == shared and containers[shared + 1].detail[:-1] in ("", "1")
        return opened[:1] == [Holder.ITEM]


def _shared(one: Sequence[Container], other: Sequence[Container]) -> int:
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))))


def _indent(container: Container) -> str:
    if container.kind is Holder.ITEM:
        return " " * (len(container.detail) + 1)
    return {Holder.QUOTE: "> ", Holder.NOTE: "    "}.get(container.kind, "")
