"""An XLIFF file as a book, or as units."""

import re
from collections.abc import Iterator

from workbench.book.manuscript import Block, Manuscript
from workbench.book.structure import ParagraphKind
from workbench.book.text import Text
from workbench.book.unit import Unit
from workbench.errors import CopiaError
from workbench.formats.xliff.document import Document, File, Slot
from workbench.formats.xliff.languages import lacking, same_language

_GROUP_TYPE = re.compile(rf"(?:x-|copia:)({'|'.join(ParagraphKind)})-([0-9]{{1,3}})")


def read(data: bytes, language: str) -> Manuscript:
    """In the file's target language, the book is its targets."""
    blocks = []
    file = None
    for slot, text, _ in _sides(Document(data), language):
        group = slot.unit.getparent()
        typed = (
            None if group is None else _GROUP_TYPE.fullmatch(group.get("restype") or group.get("type", ""))
        )
        kind, level = (ParagraphKind(typed[1]), int(typed[2])) if typed else (ParagraphKind.PROSE, 0)
        blocks.append(Block(kind, text, level, opens_chapter=slot.file is not file, segmented=True))
        file = slot.file
    return Manuscript(blocks, language=language)


def units(data: bytes, source: str, target: str, identity: str = "") -> list[Unit]:
    document = Document(data)
    sides = _sides(document, source)
    forward = bool(files_from(document, source))

    def has_target(file: File) -> bool:
        return _may_be(file.target if forward else file.source, target)

    if not any(has_target(slot.file) for slot, _, _ in sides):
        raise lacking(target, _tags(document))
    found = []
    for slot, text, other in sides:
        # An empty target is a translation where it is confirmed, or was sent so: its words are in another.
        sent_empty = (
            slot.own
            and any(each.sent(None) for each in slot.stamps)
            and slot.unit.find(".//{*}target") is not None
        )
        translation = other if has_target(slot.file) and (other or slot.confirmed or sent_empty) else None
        stamp = next((stamp for stamp in slot.stamps if forward and stamp.is_from(identity)), None)
        # Tools fill an empty target with a copy of the source.
        copied = other and other.plain == text.plain and not slot.confirmed
        if copied and (stamp.sent(None) if stamp else _is_unstarted(slot)):
            translation = None
        segment, untouched = (stamp.segment, stamp.sent(translation)) if stamp else (None, False)
        confirmed = translation is not None and slot.confirmed
        found.append(
            Unit(text, translation, segment, untouched, confirmed, slot.note, stamp.sent if stamp else None)
        )
    return found


def files_from(document: Document, language: str) -> list[File]:
    return [file for file in document.files if _may_be(file.source, language)]


def texts_of(slot: Slot) -> tuple[Text, Text]:
    """The source and the target. White space round another tool's segment is no part of it."""
    source, target = slot.source.text(), slot.target.text()
    if slot.own:
        return source, target if target.stripped() else Text()
    return source.stripped(), target.stripped()


def _sides(document: Document, language: str) -> list[tuple[Slot, Text, Text]]:
    """Each segment, its text in the language, and its other text."""
    if files := files_from(document, language):
        sides = [(slot, *texts_of(slot)) for file in files for slot in document.slots(file)]
    else:
        sides = list(_reversed(document, language))
        if not sides:
            raise lacking(language, (tag for tag in _tags(document) if not same_language(tag, language)))
    if not sides:
        raise CopiaError("it has no text to translate; choose a file with text in it.")
    return sides


def _reversed(document: Document, language: str) -> Iterator[tuple[Slot, Text, Text]]:
    for file in document.files:
        for slot in document.slots(file) if same_language(file.target, language) else ():
            source, target = texts_of(slot)
            if target.plain.strip():
                yield slot, target, source


def _is_unstarted(slot: Slot) -> bool:
    target = slot.unit.find("{*}target")
    return target is not None and target.get("state") in ("new", "needs-translation")


def _may_be(tag: str, language: str) -> bool:
    return not tag or same_language(tag, language)


def _tags(document: Document) -> list[str]:
    return [tag for file in document.files for tag in (file.source, file.target)]
