"""A new XLIFF file: a group for each paragraph and a unit for each segment."""

from collections.abc import Iterator

from lxml import etree

from workbench import __version__
from workbench.book.structure import Segment
from workbench.book.text import Mark, Text
from workbench.formats.edition import Edition
from workbench.formats.inline import Step
from workbench.formats.xliff.codes import native_code
from workbench.formats.xliff.document import XML_SPACE
from workbench.formats.xliff.stamps import stamp
from workbench.formats.xliff.states import set_state
from workbench.formats.xliff.tagging import (
    TYPES,
    TYPES_2,
    add,
    closing_code,
    lay_out,
    serialised,
    write_codes,
)
from workbench.formats.xml import xml_safe


def new_file(edition: Edition) -> bytes:
    root = _root("1.2")
    file = add(root, "file", original=xml_safe(edition.original.name), datatype="xml")
    file.set("source-language", edition.book.language)
    if edition.language != edition.book.language:
        file.set("target-language", edition.language)
    add(
        add(file, "header"), "tool", **{"tool-id": "copia", "tool-name": "Copia", "tool-version": __version__}
    )
    for unit, segment, target in _units(edition, add(file, "body"), "trans-unit", "restype", "x-"):
        write_codes(add(unit, "source"), segment.text, _spell)
        if target is not None:
            write_codes(add(unit, "target"), target, _spell, segment.text)
            set_state(unit, segment.id in edition.confirmed)
        if note := edition.notes.get(segment.id):
            add(unit, "note", note)
    lay_out(root, "xliff", "file", "body", "group", "trans-unit")
    return serialised(root)


def new_file_2(edition: Edition) -> bytes:
    root = _root("2.0")
    root.set("srcLang", edition.book.language)
    if edition.language != edition.book.language:
        root.set("trgLang", edition.language)
    file = add(root, "file", id="f1", original=xml_safe(edition.original.name))
    for unit, segment, target in _units(edition, file, "unit", "type", "copia:"):
        if note := edition.notes.get(segment.id):
            add(add(unit, "notes"), "note", note)
        part = _add_segment(unit, segment.text, target)
        if target is not None:
            set_state(part, segment.id in edition.confirmed)
    lay_out(root, "xliff", "file", "group", "unit", "segment")
    return serialised(root)


def _root(version: str) -> etree._Element:
    namespace = f"urn:oasis:names:tc:xliff:document:{version}"
    return etree.fromstring(f'<xliff xmlns="{namespace}" version="{version}"/>')


def _units(
    edition: Edition, parent: etree._Element, name: str, typed_by: str, prefix: str
) -> Iterator[tuple[etree._Element, Segment, Text | None]]:
    """An empty unit for each segment, and its target. The stamp is the id, which no tool may change."""
    translating = edition.language != edition.book.language
    for paragraph in edition.book.paragraphs():
        group = add(parent, "group", id=f"p{paragraph.id}")
        group.set(typed_by, f"{prefix}{paragraph.kind}-{paragraph.level}")
        for segment in paragraph.segments:
            target = (
                edition.texts[segment.id] if translating and segment.id not in edition.untranslated else None
            )
            unit = add(group, name, id=stamp(edition, segment.id, target))
            unit.set(XML_SPACE, "preserve")
            yield unit, segment, target


def _spell(holder: etree._Element, step: Step, mark: Mark, number: str) -> None:
    if step is Step.POINT:
        add(holder, "ph", native_code(mark), id=number)
    elif step is Step.OPEN:
        add(holder, "bpt", native_code(mark), id=number, ctype=TYPES.get(mark.kind, "x-style"))
    else:
        add(holder, "ept", closing_code(mark), id=number)


def _add_segment(unit: etree._Element, source: Text, target: Text | None) -> etree._Element:
    natives: dict[str, str] = {}

    def spell(holder: etree._Element, step: Step, mark: Mark, number: str) -> None:
        native = closing_code(mark) if step is Step.CLOSE else native_code(mark)
        attributes = {"dataRef": natives.setdefault(native, f"d{len(natives) + 1}")}
        if step is Step.POINT:
            add(holder, "ph", id=number, **attributes)
        elif step is Step.OPEN:
            add(holder, "sc", id=number, **attributes, **TYPES_2.get(mark.kind, {}))
        else:
            add(holder, "ec", startRef=number, **attributes, **TYPES_2.get(mark.kind, {}))

    data, part = add(unit, "originalData"), add(unit, "segment")
    write_codes(add(part, "source"), source, spell)
    if target is not None:
        write_codes(add(part, "target"), target, spell, source)
    for native, name in natives.items():
        add(data, "data", native, id=name)
    if not natives:
        unit.remove(data)
    return part
