"""An XLIFF file of either version as its segments, each with the elements that it stands in."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass

from lxml import etree

from workbench.errors import CopiaError
from workbench.formats.archive import refuse_foreign
from workbench.formats.xliff.codes import Coded, attribute, name_of, read_codes, words_of
from workbench.formats.xliff.stamps import STAMPS, STAMPS_2, Stamp, read_stamp
from workbench.formats.xliff.states import is_confirmed
from workbench.formats.xml import parse_xml

XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_TRADOS = "{http://sdl.com/FileTypes/SdlXliff/1.0}"


@dataclass(frozen=True, slots=True)
class File:
    element: etree._Element
    source: str  # language tags; empty where the file gives none
    target: str
    tags: Mapping[str, str]  # Trados keeps native codes in the header, by id


@dataclass(frozen=True, slots=True)
class Slot:
    """A segment. One of Copia's own units is one segment, however another tool has cut it since."""

    file: File
    unit: etree._Element
    holders: Sequence[
        etree._Element
    ]  # its <source>, its <mrk> in <seg-source>, or the <source>s of its pieces
    keepers: Sequence[etree._Element]  # of its state
    source: Coded
    target: Coded
    own: bool
    stamps: Sequence[Stamp]
    note: str

    @property
    def confirmed(self) -> bool:
        return all(map(is_confirmed, self.keepers))


_Piece = tuple[list[etree._Element], list[etree._Element], etree._Element, etree._Element | None]
"""Holders, keepers, source and target."""


class Document:
    def __init__(self, data: bytes) -> None:
        refuse_foreign(data)
        self.root = root = parse_xml(data)
        if name_of(root) != "xliff":
            raise CopiaError("it is not an XLIFF file; check that the extension is right.")
        self.second = root.get("version", "").startswith("2")
        self.trados = root.get(f"{_TRADOS}version") is not None
        self._comments = {
            comment.get("id"): "\n".join(map(words_of, comment.iter(f"{_TRADOS}Comment")))
            for comment in root.iter(f"{_TRADOS}cmt-def")
        }
        self.files = [
            File(
                file,
                file.get("source-language") or root.get("srcLang", ""),
                file.get("target-language") or root.get("trgLang", ""),
                {tag.get("id", ""): tag[0].text or "" for tag in file.iter(f"{_TRADOS}tag") if len(tag)},
            )
            for file in root.iterchildren("{*}file")
        ]

    def slots(self, file: File) -> Iterator[Slot]:
        for unit in file.element.iter("{*}unit" if self.second else "{*}trans-unit"):
            if _inherited(unit, "translate") != "no":
                yield from self._slots(file, unit)

    def _slots(self, file: File, unit: etree._Element) -> Iterator[Slot]:
        own = read_stamp(unit.get("id", ""))
        pieces = list(_pieces_2(unit, bool(own)) if self.second else _pieces(unit, bool(own)))
        natives = {
            d.get("id", ""): d.text or "" for d in unit.iterfind("{*}originalData/{*}data")
        } or file.tags
        kept = []
        for holders, keepers, source, target in pieces:
            flowing = not own and not self.trados and _inherited(source, XML_SPACE) != "preserve"
            original = read_codes(source, natives, flowing=flowing)
            if original.plain.strip() or (own and any(c.mark.start == c.mark.end for c in original.codes)):
                translation = Coded()
                if target is not None:
                    translation = read_codes(target, natives, flowing=flowing, source=original)
                kept.append((holders, keepers, original, translation, self._remarks(source, target)))
        listed = [read_stamp(word) for word in unit.get(STAMPS_2 if self.second else STAMPS, "").split()]
        notes = _notes(unit)
        for index, (holders, keepers, original, translation, remarks) in enumerate(kept):
            stamps = list(filter(None, [listed[index] if len(listed) == len(kept) else None, own]))
            note = "\n".join(dict.fromkeys(filter(None, [*(() if index else notes), *remarks])))
            yield Slot(file, unit, holders, keepers, original, translation, bool(own), stamps, note)

    def _remarks(self, *holders: etree._Element | None) -> list[str]:
        """The comments on stretches of text."""
        return [
            self._comments.get(mark.get(f"{_TRADOS}cid"), "")
            or (mark.get("value", "") if mark.get("type") == "comment" else mark.get("comment", ""))
            for holder in holders
            if holder is not None and len(holder)
            for mark in holder.iter("{*}mrk", "{*}sm")
        ]


def cuts(holder: etree._Element | None) -> list[etree._Element]:
    """The segments that an XLIFF 1.2 <seg-source> or <target> is cut into."""
    return [] if holder is None else [mark for mark in holder.iter("{*}mrk") if mark.get("mtype") == "seg"]


def _pieces(unit: etree._Element, whole: bool) -> Iterator[_Piece]:
    parts = {name_of(child): child for child in unit.iterchildren(reversed=True)}
    source, target = parts.get("source"), parts.get("target")
    sources, targets = cuts(parts.get("seg-source")), {cut.get("mid"): cut for cut in cuts(target)}
    states = {seg.get("id", "").replace(" ", "_x0020_"): seg for seg in parts.get("seg-defs", ())}
    uncut = target is not None and not targets and bool(words_of(target))
    if sources and not whole and not uncut:
        for cut in sources:
            yield [cut], [states.get(cut.get("mid", ""), unit)], cut, targets.get(cut.get("mid"))
    elif source is not None:
        yield [source], list(states.values()) or [unit], source, target


def _pieces_2(unit: etree._Element, whole: bool) -> Iterator[_Piece]:
    parts = [
        (part, source, part.find("{*}target"))
        for part in unit.iterchildren("{*}segment", "{*}ignorable")
        if (source := part.find("{*}source")) is not None
    ]
    segments = [(part, source, target) for part, source, target in parts if name_of(part) == "segment"]
    if not whole or len(parts) < 2:
        yield from (([source], [part], source, target) for part, source, target in segments)
        return
    ordered = defaultdict(list)
    for position, (_, source, target) in enumerate(parts, 1):
        order = "" if target is None else target.get("order", "")
        # A piece with no target of its own stands in the translation as it does in the source.
        ordered[int(order) if order.isdecimal() else position].append(source if target is None else target)
    targets = [target for position in sorted(ordered) for target in ordered[position]]
    sources = [source for _, source, _ in parts]
    translated = any(target is not None for _, _, target in segments)
    yield (
        sources,
        [part for part, _, _ in segments],
        _joined(sources),
        _joined(targets) if translated else None,
    )


def _joined(holders: Sequence[etree._Element]) -> etree._Element:
    whole = etree.Element("joined")
    for holder in map(deepcopy, holders):
        holder.tail = None
        whole.append(holder)
    return whole


def _notes(unit: etree._Element) -> list[str]:
    notes = []
    for child in unit.iterchildren("{*}note", "{*}notes", "{MQXliff}comments"):
        for note in child.iter("{*}note", "{MQXliff}comment"):
            if attribute(note, "deleted") != "true":
                notes.append(words_of(note))
    return notes


def _inherited(element: etree._Element, name: str) -> str | None:
    return element.get(name) or next(
        filter(None, (above.get(name) for above in element.iterancestors())), None
    )
