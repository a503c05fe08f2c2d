"""Putting a translation into the XLIFF file that the book was read from."""

import codecs
from collections.abc import Mapping, Sequence
from copy import deepcopy
from itertools import groupby

from lxml import etree

from workbench.book.structure import Segment
from workbench.book.text import MarkKind, Text, join
from workbench.formats.edition import Edition
from workbench.formats.xliff.codes import kind_of, name_of
from workbench.formats.xliff.document import XML_SPACE, Document, Slot, cuts
from workbench.formats.xliff.languages import XML_LANG, same_language
from workbench.formats.xliff.reader import files_from, texts_of
from workbench.formats.xliff.retagging import retag
from workbench.formats.xliff.stamps import NAMESPACE, STAMPS, STAMPS_2, read_stamp, stamp
from workbench.formats.xliff.states import set_state
from workbench.formats.xliff.tagging import add, serialised

etree.register_namespace("copia", NAMESPACE)


def filled(document: Document, edition: Edition) -> bytes | None:
    """None if the book is not the file's sources."""
    files = files_from(document, edition.book.language)
    segments = list(edition.book.segments())
    slots = [slot for file in files for slot in document.slots(file)]
    if [texts_of(slot)[0].plain for slot in slots] != [segment.text.plain for segment in segments]:
        return None
    if edition.language == edition.book.language:
        return edition.original.data
    foreign = [file for file in files if file.target and not same_language(file.target, edition.language)]
    for file in files:
        if file in foreign or not file.target:
            owner, name = (document.root, "trgLang") if document.second else (file.element, "target-language")
            owner.set(name, edition.language)
    if foreign:
        for file in foreign:
            _remove_targets(file.element)
        slots = [slot for file in files for slot in document.slots(file)]
    formatting = {
        file.element: {kind_of(native): tag for tag, native in reversed(list(file.tags.items()))}
        for file in (files if document.trados else ())
    }
    for _, grouped in groupby(zip(slots, segments, strict=True), key=lambda pair: pair[0].unit):
        pairs = list(grouped)
        _fill_unit(pairs, edition, formatting.get(pairs[0][0].file.element))
        if not document.trados:
            _add_notes(pairs, edition)
    _stamp(document, [slot for file in files for slot in document.slots(file)], segments, edition)
    mark = codecs.BOM_UTF8 if edition.original.data.startswith(codecs.BOM_UTF8) else b""
    return mark + serialised(document.root)


def _remove_targets(file: etree._Element) -> None:
    """They are in another language than the one that the file now declares."""
    for part in list(file.iter("{*}trans-unit", "{*}segment", "{*}ignorable")):
        if (target := part.find("{*}target")) is not None:
            for keeper in (part, *part.iterfind("{*}seg-defs/{*}seg")):
                set_state(keeper, False)
            part.remove(target)


def _fill_unit(
    pairs: Sequence[tuple[Slot, Segment]], edition: Edition, trados: Mapping[MarkKind, str] | None
) -> None:
    targets: dict[str | None, etree._Element] = {}
    states: dict[etree._Element, bool] = {}
    changed = set()
    for slot, segment in pairs:
        text = edition.texts[segment.id]
        translated = segment.id not in edition.untranslated
        confirmed = segment.id in edition.confirmed
        rewritten = translated and text != texts_of(slot)[1]
        if rewritten:
            if name_of(slot.holders[0]) == "mrk":
                targets = targets or _cut_target(slot.unit, [slot.holders[0] for slot, _ in pairs])
                holder = targets[slot.holders[0].get("mid")]
                _empty(holder)
            else:
                holder, *_ = [_whole_target(source) for source in slot.holders]
            if "\n" in text.plain and trados is None:
                _keep_line_breaks(holder)
            retag(holder, text if slot.own else _spaced_like(text, slot.source.plain), slot, trados)
        for keeper in slot.keepers:
            states[keeper] = states.get(keeper, True) and confirmed
            if rewritten or (translated and confirmed != slot.confirmed):
                changed.add(keeper)
    for keeper in changed:
        set_state(keeper, states[keeper])


def _whole_target(source: etree._Element) -> etree._Element:
    """The emptied target of a <source>."""
    part = next(source.iterancestors())
    target = part.find("{*}target")
    if target is None:
        target = add(part, "target")
        if space := source.get(XML_SPACE):
            target.set(XML_SPACE, space)
        list(part.iterchildren("{*}source", "{*}seg-source"))[-1].addnext(target)
    for stale in part.findall("{*}seg-source"):  # its cuts would find none to match in the target
        part.remove(stale)
    _empty(target)
    return target


def _cut_target(unit: etree._Element, sources: Sequence[etree._Element]) -> dict[str | None, etree._Element]:
    """The target's segments by id. A target that lacks any is made again on the pattern of <seg-source>."""
    old = unit.find("{*}target")
    found = {cut.get("mid"): cut for cut in cuts(old)}
    wanted = {source.get("mid") for source in sources}
    if wanted <= found.keys():
        return found
    pattern = next(unit.iterchildren("{*}seg-source"))
    target = deepcopy(pattern)
    target.tag = pattern.tag.replace("seg-source", "target")
    if XML_LANG in target.attrib:
        del target.attrib[XML_LANG]
    for cut in cuts(target):
        if (kept := found.get(cut.get("mid"))) is not None:
            kept.tail = cut.tail
            next(cut.iterancestors()).replace(cut, kept)
        elif cut.get("mid") in wanted:
            _empty(cut)
    if old is not None:
        unit.remove(old)
    pattern.addnext(target)
    return {cut.get("mid"): cut for cut in cuts(target)}


def _empty(holder: etree._Element) -> None:
    holder.text = None
    del holder[:]


def _keep_line_breaks(holder: etree._Element) -> None:
    """XLIFF 1.2 allows the attribute on the unit only."""
    next(holder.iterancestors("{*}trans-unit"), holder).set(XML_SPACE, "preserve")


def _spaced_like(text: Text, source: str) -> Text:
    """With the white space round the source, which may be all that parts it from the next segment."""
    return join([source[: len(source) - len(source.lstrip())], text, source[len(source.rstrip()) :]])


def _add_notes(pairs: Sequence[tuple[Slot, Segment]], edition: Edition) -> None:
    unit = pairs[0][0].unit
    for slot, segment in pairs:
        note = edition.notes.get(segment.id, "").removeprefix(slot.note + "\n")
        if not note or note == slot.note:
            continue
        if name_of(unit) == "trans-unit":
            before = list(unit.iterchildren("{*}source", "{*}seg-source", "{*}target", "{*}note"))[-1]
            before.addnext(add(unit, "note", note))
            continue
        notes = unit.find("{*}notes")
        if notes is None:
            notes = add(unit, "notes")
            next(unit.iterchildren("{*}originalData", "{*}segment", "{*}ignorable")).addprevious(notes)
        add(notes, "note", note)


def _stamp(document: Document, slots: Sequence[Slot], segments: Sequence[Segment], edition: Edition) -> None:
    """Each target as the file now has it, which is how it will read if it comes back untouched."""
    name = STAMPS_2 if document.second else STAMPS
    for unit, pairs in groupby(zip(slots, segments, strict=True), key=lambda pair: pair[0].unit):
        if all(map(read_stamp, unit.get(name, "").split())):
            unit.set(name, " ".join(stamp(edition, segment.id, texts_of(slot)[1]) for slot, segment in pairs))
