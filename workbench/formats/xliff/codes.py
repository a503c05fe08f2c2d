"""Reading the inline codes of XLIFF 1.2, XLIFF 2 and TMX, which are one idea in three spellings."""

import html
import json
import re
import sys
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from lxml import etree

from workbench.book.text import Mark, MarkKind, Text
from workbench.formats.xml import xml_safe

WRAPPERS = ("g", "pc", "hi")
_OPENERS = ("bpt", "bx", "sc")
_CLOSERS = ("ept", "ex", "ec")
_POINTS = ("ph", "x", "it", "ut")

_STRING = r'"(?:[^"\\]|\\.)*+"'
_OWN = re.compile(rf"<copia-({'|'.join(MarkKind)})(?: ref=({_STRING}))?(?: origin=({_STRING}))?/?>")
_ADDRESS = re.compile(r"""\bhref=(?:"([^"]*)"|'([^']*)')""")
_OPENING = re.compile(r"<([\w:-]+)")
_WHITE_SPACE = re.compile(r"[ \t\r\n]+")
_ON = r"""=["']?(?:on|true)"""
_SIGNS = (  # of each kind: the types that a code may declare, and what its native code looks like
    (MarkKind.EMPHASIS, {"italic", "xlf:i"}, re.compile(rf"^<(?:i|em)[\s>]|\bitalic{_ON}|^\{{\\i\b", re.I)),
    (MarkKind.STRONG, {"bold", "xlf:b"}, re.compile(rf"^<(?:b|strong)[\s>]|\bbold{_ON}|^\{{\\b\b", re.I)),
    (MarkKind.LINK, {"link"}, re.compile(r"^<(?:a|hyperlink)\s[^<>]*href=", re.I)),
)


@dataclass(frozen=True, slots=True)
class Code:
    """A mark, and the element or pair of elements that stood for it."""

    mark: Mark
    first: etree._Element
    last: etree._Element | None = None


@dataclass(frozen=True, slots=True)
class Coded:
    plain: str = ""
    codes: tuple[Code, ...] = ()

    def text(self) -> Text:
        return Text(self.plain, tuple(code.mark for code in self.codes))


def name_of(element: etree._Element) -> str:
    """Without its namespace. Comments and processing instructions have none."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def attribute(element: etree._Element, name: str) -> str:
    """An attribute in whichever namespace."""
    return next((str(value) for key, value in element.items() if str(key).rpartition("}")[2] == name), "")


def words_of(element: etree._Element) -> str:
    return "".join(map(str, element.itertext())).strip()


def native_code(mark: Mark) -> str:
    """A whole mark as a native code, which is the part of a tag that every tool hands back unchanged."""
    values = {"ref": mark.ref, "origin": mark.origin}
    attributes = "".join(f" {name}={json.dumps(value)}" for name, value in values.items() if value)
    return f"<copia-{mark.kind}{attributes}{'/' if mark.start == mark.end else ''}>"


def kind_of(native: str, types: Iterable[str | None] = ()) -> MarkKind:
    """What a pair of codes does to the text between them."""
    declared = set(types)
    return next((k for k, names, sign in _SIGNS if declared & names or sign.search(native)), MarkKind.STYLE)


def read_codes(
    holder: etree._Element, natives: Mapping[str, str], *, flowing: bool = False, source: Coded | None = None
) -> Coded:
    """The content of a source, target or segment, with tracked changes accepted.

    `natives` has the native codes that the file keeps elsewhere, by id. In `flowing` text a line end is only
    the file's layout. A bare code in a target means what the same code does in its `source`.
    """
    if not len(holder) and not flowing:
        return Coded(holder.text or "")
    reader = _Reader(natives, flowing, {_label(code.first): code.mark for code in (source or Coded()).codes})
    reader.read(holder)
    return Coded("".join(reader.parts), tuple(reader.codes))


def _label(element: etree._Element) -> str:
    return f"{name_of(element)}:{element.get('id') or element.get('x') or element.get('i') or ''}"


def _pairing(element: etree._Element) -> str:
    return element.get("rid") or element.get("startRef") or element.get("i") or element.get("id") or ""


def _is_deleted(element: etree._Element) -> bool:
    trados = element.get("mtype") in ("x-sdl-deleted", "x-sdl-feedback-deleted")
    return trados or attribute(element, "tctype") == "del"


def _character(element: etree._Element) -> str:
    with suppress(ValueError):
        if 0 <= (number := int(element.get("hex", ""), 16)) <= sys.maxunicode:
            return xml_safe(chr(number))
    return ""


@dataclass(slots=True)
class _Reader:
    natives: Mapping[str, str]
    flowing: bool
    known: Mapping[str, Mark]
    parts: list[str] = field(default_factory=list)
    length: int = 0
    codes: list[Code] = field(default_factory=list)
    unclosed: dict[str, int] = field(default_factory=dict)  # indexes into `codes`

    def read(self, holder: etree._Element) -> None:
        self._add(holder.text or "")
        for child in holder:
            name = name_of(child)
            if name in WRAPPERS:
                self._wrap(child)
            elif name in _CLOSERS:
                self._close(child)
            elif name in _OPENERS:
                self.unclosed[_pairing(child)] = len(self.codes)
                self._point(child)
            elif name in _POINTS:
                self._point(child)
            elif name == "cp":
                self._add(_character(child))
            elif name and not _is_deleted(child):
                self.read(child)
            self._add(child.tail or "")

    def _add(self, characters: str) -> None:
        if self.flowing and "\n" in characters:
            characters = _WHITE_SPACE.sub(lambda run: " " if "\n" in run[0] else run[0], characters)
        self.parts.append(characters)
        self.length += len(characters)

    def _point(self, element: etree._Element) -> None:
        self.codes.append(Code(self._mark(element, self.length), element))

    def _wrap(self, element: etree._Element) -> None:
        index, start = len(self.codes), self.length
        self._point(element)
        self.read(element)
        if self.length > start:
            self.codes[index] = Code(self._mark(element, start), element)
        else:
            del self.codes[index + 1 :]  # with no words in it, the whole element is one object

    def _close(self, element: etree._Element) -> None:
        index = self.unclosed.pop(_pairing(element), None)
        if index is None and self.unclosed:
            # memoQ numbers the two codes of a pair apart when a tracked change lies between them.
            opening, closing = self.codes[next(reversed(self.unclosed.values()))].first, element.text or ""
            tag = _OPENING.match(opening.text or "")
            if tag and closing == f"</{tag[1]}>":
                index = self.unclosed.popitem()[1]
        if index is None or self.codes[index].mark.start == self.length:
            self._point(element)
        else:
            opened = self.codes[index]
            self.codes[index] = Code(self._mark(opened.first, opened.mark.start), opened.first, element)

    def _mark(self, element: etree._Element, start: int) -> Mark:
        """The mark from `start` to here."""
        end, label = self.length, _label(element)
        native = "" if name_of(element) in WRAPPERS else element.text or ""
        key = element.get("dataRef") or element.get("dataRefStart") or element.get("id") or ""
        native = native or self.natives.get(key, "")
        if own := _OWN.fullmatch(native):
            with suppress(ValueError):
                ref, origin = (json.loads(value or '""') for value in (own[2], own[3]))
                if start < end or native.endswith("/>"):
                    return Mark(MarkKind(own[1]), start, end, ref, origin)
        twin = self.known.get(label)
        if twin and not native and (twin.start == twin.end) == (start == end):
            return twin.moved(start, end)
        if start == end:
            return Mark(MarkKind.OBJECT, start, end, origin=label)
        mark = Mark(kind_of(native, map(element.get, ("ctype", "type", "subType"))), start, end, origin=label)
        if mark.kind is not MarkKind.LINK:
            return mark
        address = _ADDRESS.search(native)
        if not address:
            return replace(mark, kind=MarkKind.STYLE)
        return replace(mark, ref=html.unescape(address[1] or address[2] or ""))
