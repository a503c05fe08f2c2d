"""From a word processor's paragraphs to a manuscript's blocks: which are headings, verse and notes."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

import regex

from workbench.book.headings import Division, read_label
from workbench.book.languages import rules
from workbench.book.manuscript import Block
from workbench.book.structure import ParagraphKind
from workbench.formats.office.flow import Flow, Role
from workbench.formats.plain_text.chapters import heading_levels
from workbench.formats.plain_text.layout import Passage, is_verse

_LONGEST_HEADING = 400  # characters; anything longer is prose left in a heading's style


class Place(Enum):
    BODY = auto()
    INSET = auto()  # a table or a text box
    NOTE = auto()
    MARGIN = auto()  # a header or a footer


@dataclass(frozen=True, slots=True)
class Setting:
    """What a paragraph's style says about it."""

    level: int = 0
    title: bool = False
    contents: bool = False
    verse: bool = False
    centred: bool = False
    new_page: bool = False


@dataclass(frozen=True, slots=True)
class Found:
    origin: str
    flow: Flow
    place: Place
    setting: Setting


def setting_of(names: Sequence[str], outline: int | None, centred: bool, new_page: bool) -> Setting:
    """`names` are a style's own and then its ancestors'. An outline level of 0 says "body text" outright."""
    patterns = rules("styles", "default")

    def named(key: str, ending: str = "", among: Sequence[str] = names) -> regex.Match[str] | None:
        matches = (regex.fullmatch(f"(?:{patterns[key]}){ending}", name.casefold()) for name in among)
        return next(filter(None, matches), None)

    numbered = named("heading", " ?(?P<level>[1-9])")
    title = not numbered and not outline and bool(named("title", among=names[:1]))
    by_name = int(numbered["level"]) if numbered else int(bool(named("chapter")))
    level = 1 if title else by_name if outline is None else outline
    contents, verse = bool(named("contents", r" ?\d+")), bool(named("verse", r"(\W.*)?"))
    return Setting(level, title, contents, verse, centred, new_page)


def blocks_of(paragraphs: Iterable[Found], language: str) -> list[Block]:
    """The prose first, then notes, headers and footers in a chapter of their own."""
    found = list(paragraphs)
    main = [one for one in found if one.place in (Place.BODY, Place.INSET)]
    levels = {
        one.origin: one.setting.level
        for one in main
        if one.setting.level and 0 < len(one.flow.plain) <= _LONGEST_HEADING
    }
    styled = [one for one in main if one.origin in levels and not one.setting.title]
    if len(styled) < 2 or not any(read_label(one.flow.plain, language) for one in styled):
        levels = dict(_typed_headings(main, language, by_look=len(styled) < 2)) | levels
    apart = [
        one for place in (Place.NOTE, Place.MARGIN) for one in found if one.place is place and one.flow.body
    ]
    return [_block(one, levels.get(one.origin, 0), False) for one in main if one.flow.body] + [
        _block(one, 0, one is apart[0] and len(levels) > 1) for one in apart
    ]


def title_of(paragraphs: Iterable[Found]) -> str:
    titles = (one.flow.plain for one in paragraphs if one.setting.title and one.flow.plain)
    return " ".join(next(titles, "").split())


def _block(found: Found, level: int, opens_chapter: bool) -> Block:
    if found.place is Place.NOTE:
        kind = ParagraphKind.NOTE
    elif level:
        kind = ParagraphKind.HEADING
    else:
        kind = (
            ParagraphKind.VERSE if found.setting.verse or is_verse(found.flow.plain) else ParagraphKind.PROSE
        )
    return Block(kind, found.flow.text(heading=bool(level)), level, found.origin, opens_chapter)


def _typed_headings(main: Sequence[Found], language: str, by_look: bool) -> Iterator[tuple[str, int]]:
    """Headings that have no heading's style. Bold, centring and a new page count as space in a plain text."""
    worded: list[tuple[Found, bool]] = []
    passages = []
    space = 0
    for one in main:
        turned = any(atom.role is Role.FURNITURE for atom in one.flow.head)
        space += 2 * (turned or one.setting.new_page)
        if one.flow.plain.strip() and one.place is Place.BODY and not one.setting.contents:
            displayed = one.flow.bold or one.setting.centred
            worded.append((one, displayed or space > 1 or one.flow.plain.isupper()))
            passages.append(Passage(one.flow.plain, 1 + space + 2 * displayed))
            space = 2 * any(atom.role is Role.FURNITURE for atom in one.flow.tail)
        else:
            space += not one.flow.body
    levels = heading_levels(passages, language) if passages else {}
    labels = {index: read_label(passages[index].text, language) for index in levels}
    # "One" and "Two" on their own may as well be the items of a list.
    labelled = {
        index
        for index, label in labels.items()
        if label and (label.division is not Division.NUMBER or label.number is not None or worded[index][1])
    }
    for index, level in levels.items():
        one, stands_out = worded[index]
        if index in labelled or (stands_out and (by_look or index - 1 in labelled)):
            yield one.origin, level
