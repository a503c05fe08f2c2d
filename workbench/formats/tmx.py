"""TMX translation memories: any version in, 1.4b out."""

from collections.abc import Iterator

from lxml import etree

from workbench import __version__
from workbench.book.manuscript import Block, Manuscript
from workbench.book.structure import ParagraphKind, Segment
from workbench.book.text import Mark, Text, join
from workbench.book.unit import Unit
from workbench.errors import CopiaError
from workbench.formats.archive import refuse_foreign
from workbench.formats.edition import Edition
from workbench.formats.inline import Step
from workbench.formats.xliff.codes import name_of, native_code, read_codes, words_of
from workbench.formats.xliff.languages import XML_LANG, lacking, same_language
from workbench.formats.xliff.states import TRADOS_CONFIRMED
from workbench.formats.xliff.tagging import TYPES, add, closing_code, lay_out, serialised, write_codes
from workbench.formats.xml import parse_xml

_TOOL = "Copia"
_STATE = "x-ConfirmationLevel"  # TMX has no states; this property is Trados's


def read(data: bytes, language: str) -> Manuscript:
    found = _units(data, language, None)
    return Manuscript(
        [Block(ParagraphKind.PROSE, u.source, segmented=True) for u in found], language=language
    )


def units(data: bytes, source: str, target: str, identity: str = "") -> list[Unit]:
    """A memory belongs to no project, so `identity` changes nothing."""
    return _units(data, source, target)


def _units(data: bytes, source: str, target: str | None) -> list[Unit]:
    refuse_foreign(data)
    root = parse_xml(data)
    if name_of(root) != "tmx":
        raise CopiaError("it is not a TMX file; check that the extension is right.")
    tags = {_language(variant) for variant in root.iter("{*}tuv")}
    for language in filter(None, (source, target)):
        if not any(same_language(tag, language) for tag in tags):
            raise lacking(language, tags)
    own = root.find(f"{{*}}header[@creationtool='{_TOOL}']") is not None
    found = []
    for unit in root.iter("{*}tu"):
        original = _text(unit, source, own)
        if original and (original.plain.strip() or any(mark.start == mark.end for mark in original.marks)):
            states = (p.text for p in unit.iterchildren("{*}prop") if p.get("type") == _STATE)
            translation = _text(unit, target, own) if target else None
            confirmed = translation is not None and not TRADOS_CONFIRMED.isdisjoint(states)
            note = "\n".join(filter(None, map(words_of, unit.iter("{*}note"))))
            found.append(Unit(original, translation, confirmed=confirmed, note=note))
    if not found:
        raise CopiaError("it is empty; choose a file with text in it.")
    return found


def _language(variant: etree._Element) -> str:
    return variant.get(XML_LANG) or variant.get("lang") or ""


def _text(unit: etree._Element, language: str, own: bool) -> Text | None:
    for segment in unit.iter("{*}seg"):
        variant = segment.getparent()
        if variant is not None and same_language(_language(variant), language):
            text = read_codes(segment, {}).text()
            if text := text if own else text.stripped():
                return text
    return None


def write(edition: Edition) -> bytes:
    language = edition.book.language
    root = etree.Element("tmx", version="1.4")
    header = add(root, "header", creationtool=_TOOL, creationtoolversion=__version__, segtype="sentence")
    header.attrib.update({"o-tmf": _TOOL, "adminlang": "en", "srclang": language, "datatype": "xml"})
    body = add(root, "body")
    for run in _runs(edition):
        first = run[0].id
        unit = add(body, "tu", tuid=str(first))
        for segment in run:
            if note := edition.notes.get(segment.id):
                add(unit, "note", note)
        parts: list[Text | str] = [part for segment in run for part in (segment.text, segment.gap or " ")]
        source = join(parts[:-1])
        if edition.language == language:
            _add_variant(unit, language, source, None)
        else:
            add(unit, "prop", "Translated" if first in edition.confirmed else "Draft", type=_STATE)
            _add_variant(unit, language, source, None)
            _add_variant(unit, edition.language, edition.texts[first], source)
    lay_out(root, "tmx", "body", "tu")
    return serialised(root)


def _add_variant(unit: etree._Element, language: str, text: Text, source: Text | None) -> None:
    write_codes(add(add(unit, "tuv", **{XML_LANG: language}), "seg"), text, _spell, source)


def _runs(edition: Edition) -> Iterator[list[Segment]]:
    """Each translated segment, with those after it that were translated together with it."""
    run: list[Segment] = []
    for segment in edition.book.segments():
        translated = segment.id not in edition.untranslated
        if run and (edition.texts[segment.id] or not translated):
            yield run
            run = []
        if translated and (run or edition.texts[segment.id]):
            run.append(segment)
    if run:
        yield run


def _spell(holder: etree._Element, step: Step, mark: Mark, number: str) -> None:
    if step is Step.POINT:
        add(holder, "ph", native_code(mark), x=number)
    elif step is Step.OPEN:
        add(holder, "bpt", native_code(mark), i=number, x=number, type=TYPES.get(mark.kind, "x-style"))
    else:
        add(holder, "ept", closing_code(mark), i=number)
