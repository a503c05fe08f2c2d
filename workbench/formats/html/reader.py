"""A page's paragraphs: each run of text and inline elements that lies between the edges of blocks."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from workbench.book.headings import Division, read_label
from workbench.book.manuscript import Block
from workbench.book.structure import ParagraphKind
from workbench.book.text import MarkKind, Text
from workbench.formats.html import elements
from workbench.formats.html.notes import Notes
from workbench.formats.html.page import GLOSSES, Element, Page, meanings, name_of, words_of
from workbench.formats.html.places import INHERITED, Place
from workbench.formats.html.styles import Look
from workbench.formats.inline import TextBuilder

_INVISIBLE = re.compile("[\u00ad\u2060\ufeff]")
_ITALIC, _BOLD = ("em", "i", "cite", "dfn", "var"), ("strong", "b")
_LONGEST_VERSE_LINE = 80
_PLAIN = Look()


@dataclass(frozen=True, slots=True)
class _Setting:
    """What a paragraph takes from the elements round it."""

    italic: bool = False
    bold: bool = False
    verse: bool = False
    preformatted: bool = False
    in_contents: bool = False
    level: int = 0
    note: str = ""


class PageReading:
    def __init__(self, page: Page, looks: Mapping[Element, Look], notes: Notes) -> None:
        self.blocks: list[Block] = []
        self._page, self._looks, self._notes = page, looks, notes
        self._reached: list[int] = []  # for each block, the number of the last element met by its end
        self._latest = 0
        self._pictures: list[Element] = []
        self._holders: set[Element] = set()  # blocks, and inline elements with blocks in them
        for element in page.elements:
            if self._is_block(element):
                for holder in (element, *element.iterancestors()):
                    if holder in self._holders:
                        break
                    self._holders.add(holder)
        self._container(page.root, _Setting())

    def block_at(self, anchor: str) -> int:
        """The index of the block that a link to an anchor leads to; past the end if no text follows."""
        target = self._page.anchors.get(anchor)
        return 0 if target is None else bisect_left(self._reached, self._page.numbers[target])

    def _is_block(self, element: Element) -> bool:
        if name_of(element) in elements.BLOCKS:
            return not any(name_of(outer) in elements.OBJECTS for outer in element.iterancestors())
        if self._looks.get(element, _PLAIN).display != "block" or self._point(element):
            return False
        # Lines of verse that have their <br> stay together as a stanza.
        beside = (element.getprevious(), element.getnext(), next(reversed(element), None))
        is_line = any(other is not None and name_of(other) == "br" for other in beside)
        return not is_line and name_of(element) != "br" and not elements.is_drop_cap(element)

    def _container(self, element: Element, outer: _Setting) -> None:
        self._latest = self._page.numbers[element]
        if name_of(element) == "head" or "page-list" in meanings(element):
            return
        if elements.is_marginal_number(element):
            return
        setting = self._within(element, outer)
        children = list(element)
        is_entry = setting.in_contents and name_of(element) == "li"
        start = 0
        for index, child in enumerate(children):
            holds = child in self._holders or (is_entry and name_of(child) in ("a", "span"))
            if holds or (not setting.level and _parts_paragraphs(child)):
                self._run(element, children, start, index, setting)
                self._container(child, setting)
                start = index + 1
        self._run(element, children, start, len(children), setting)

    def _within(self, element: Element, outer: _Setting) -> _Setting:
        name, look = name_of(element), self._looks.get(element, _PLAIN)
        level = elements.HEADINGS.get(name, outer.level)
        if name == "hgroup":
            level = min((elements.HEADINGS.get(name_of(child), 6) for child in element), default=0)
        if name in ("html", "body"):
            look = _PLAIN
        return _Setting(
            italic=outer.italic or name in _ITALIC if look.italic is None else look.italic,
            bold=outer.bold or name in _BOLD if look.bold is None else look.bold,
            verse=outer.verse or elements.is_verse(element),
            preformatted=outer.preformatted or name == "pre",
            in_contents=outer.in_contents or (name == "nav" and bool(self._page.path)),
            level=level,
            note=self._notes.bodies.get(element, outer.note),
        )

    def _run(self, parent: Element, children: list[Element], start: int, end: int, setting: _Setting) -> None:
        lead = children[start - 1].tail if start else parent.text
        if start == end and not (lead and lead.strip()):
            return
        self._builder, self._worded, self._preformatted = TextBuilder(), False, setting.preformatted
        for mark, is_set in ((MarkKind.EMPHASIS, setting.italic), (MarkKind.STRONG, setting.bold)):
            if is_set and not setting.level:
                self._builder.open(mark, origin=INHERITED)
        self._content(lead, children[start:end])
        text = self._builder.text().stripped()
        if text.plain:
            is_code = setting.preformatted and any(name_of(child) == "code" for child in children[start:end])
            kind = ParagraphKind.VERBATIM if is_code else _kind(text, setting)
            origin = Place(self._page.path, self._page.numbers[parent], start, end).as_origin(setting.note)
            self._keep(Block(kind, text, setting.level if kind is ParagraphKind.HEADING else 0, origin))
        for picture in self._pictures:
            # A word or two is a file's name or a label like "cover" more often than a description.
            if len(words := picture.get("alt", "").split()) > 2:
                origin = Place(self._page.path, self._page.numbers[picture], attribute="alt").as_origin()
                self._keep(Block(ParagraphKind.PROSE, Text(" ".join(words)), origin=origin))
        self._pictures.clear()

    def _keep(self, block: Block) -> None:
        self.blocks.append(block)
        self._reached.append(self._latest)

    def _content(self, lead: str | None, children: Sequence[Element], marked: bool = True) -> None:
        for child in children:
            self._characters(lead.rstrip(" \t\r\n") if lead and name_of(child) == "br" else lead)
            self._inline(child, marked)
            lead = child.tail
        self._characters(lead)

    def _characters(self, characters: str | None) -> None:
        if characters:
            add = self._builder.add if self._preformatted else self._builder.add_flowing
            add(unicodedata.normalize("NFC", _INVISIBLE.sub("", characters)))
            self._worded = self._worded or any(map(str.isalnum, characters))

    def _inline(self, element: Element, marked: bool) -> None:
        name = name_of(element)
        if not name or name in GLOSSES:
            return
        self._latest = self._page.numbers[element]
        if name == "br":
            self._builder.add("\n")
        elif point := self._point(element):
            self._builder.point(*point, str(self._latest))
            self._pictures += (inner for inner in element.iter() if name_of(inner) == "img")
        else:
            marked = marked and (self._worded or not elements.is_drop_cap(element))
            kinds = self._kinds(element) if marked and name not in elements.TRANSPARENT else []
            for index, kind in enumerate(kinds):
                ref = element.get("href", "") if kind is MarkKind.LINK else ""
                self._builder.open(kind, ref, INHERITED if index else str(self._latest))
            self._content(element.text, list(element), marked)
            for _ in kinds:
                self._builder.close()

    def _point(self, element: Element) -> tuple[MarkKind, str] | None:
        """The kind and the ref of an element that stands in the text without being words of it."""
        name, words = name_of(element), words_of(element)
        if name in elements.TRANSPARENT:
            return None
        if element in self._notes.calls:
            return MarkKind.NOTE, self._notes.calls[element]
        for link in element.iter("{*}a") if len(words) < 12 else ():
            if words.strip("[]() ") == words_of(link).strip("[]() "):
                if link in self._notes.calls:
                    return MarkKind.NOTE, self._notes.calls[link]
                if link in self._notes.returns:
                    return MarkKind.OBJECT, ""
        hidden = self._looks.get(element, _PLAIN).display == "none" or element.get("hidden") is not None
        blank = not words and not any(map(_takes_room, element.iter()))
        if name in elements.OBJECTS or hidden or blank or element in self._notes.returns:
            return MarkKind.OBJECT, ""
        return (MarkKind.OBJECT, "") if elements.is_marginal_number(element) else None

    def _kinds(self, element: Element) -> list[MarkKind]:
        name, look = name_of(element), self._looks.get(element, _PLAIN)
        italic = name in ("em", "i") or (name in _ITALIC if look.italic is None else look.italic)
        found = {
            MarkKind.LINK: name == "a" and element.get("href") is not None,
            MarkKind.EMPHASIS: italic,
            MarkKind.STRONG: name in _BOLD if look.bold is None else look.bold,
        }
        return [kind for kind, applies in found.items() if applies] or [MarkKind.STYLE]


def with_headings(blocks: Sequence[Block], language: str) -> list[Block]:
    """In a book with hardly any heading elements, a paragraph such as "Chapter 3" is a heading."""
    if sum(block.kind is ParagraphKind.HEADING for block in blocks) > 1:
        return list(blocks)

    def is_label(block: Block) -> bool:
        text = block.text
        if block.kind is ParagraphKind.NOTE or len(text.plain) > _LONGEST_VERSE_LINE:
            return False
        label = read_label(text.plain, language)
        if not label or label.division is not Division.CHAPTER or (label.title and not label.punctuated):
            return False
        return not any(mark.kind is MarkKind.LINK for mark in text.marks)

    return [replace(b, kind=ParagraphKind.HEADING, level=2) if is_label(b) else b for b in blocks]


def _takes_room(node: Element) -> bool:
    return name_of(node) == "br" or bool(name_of(node) and node.text)


def _parts_paragraphs(node: Element) -> bool:
    """Whether it is one of two or more line breaks together, as old pages have between paragraphs."""
    if name_of(node) != "br":
        return False
    pairs = ((node.getprevious(), node), (node, node.getnext()))
    return any(
        first is not None
        and second is not None
        and name_of(first) == name_of(second)
        and not (first.tail or "").strip()
        for first, second in pairs
    )


def _kind(text: Text, setting: _Setting) -> ParagraphKind:
    if setting.note:
        return ParagraphKind.NOTE
    if setting.level:
        return ParagraphKind.HEADING
    lines = text.plain.split("\n")
    short_lines = len(lines) > 1 and max(map(len, lines)) <= _LONGEST_VERSE_LINE
    return ParagraphKind.VERSE if setting.verse or short_lines else ParagraphKind.PROSE
