"""An ODT file's paragraphs, wherever in it they stand."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from lxml import etree

from workbench.book.manuscript import Manuscript
from workbench.formats.gutenberg import unframed
from workbench.formats.odt.package import DRAW, META, OFFICE, PARAGRAPHS, STYLE, TABLE, TEXT, XLINK, Package
from workbench.formats.odt.styles import Styles
from workbench.formats.office.flow import Atom, Dress, Element, Flow, Positions, Role, Wrapper, with_numbers
from workbench.formats.office.nodes import DC, local
from workbench.formats.office.outline import Found, Place, blocks_of, title_of

_WHITE_SPACE = re.compile(r"[ \t\r\n]+")
_CHARACTERS = {TEXT + "tab": "\t", TEXT + "line-break": "\n", TEXT + "s": " "}
_MOST_SPACES = 200  # that one element stands for; no line holds more
_PAGE_FIELDS = {"page-number", "page-count", "page-continuation", "page-variable-get", "note-ref"}
_UNSEEN = {"hidden-text", "hidden-paragraph", "script", "number", "ruby-text"}
_CHANGES = [TEXT + name for name in ("tracked-changes", "change", "change-start", "change-end")]


@dataclass(frozen=True, slots=True)
class Located:
    found: Found
    node: Element
    styles: Styles


class _Spans:
    """The atoms of one paragraph."""

    def __init__(self, paragraph: Element, positions: Positions, styles: Styles) -> None:
        self._paragraph, self._positions, self._styles = paragraph, positions, styles
        self._spaced = True  # white space in the XML collapses, and counts for nothing at the start
        self.atoms: list[Atom] = []
        if look := styles.look(paragraph, ()):
            self._within(paragraph, Dress(look, (), positions.of(paragraph)), ())

    def _within(self, parent: Element, dress: Dress, wrappers: tuple[Wrapper, ...]) -> None:
        self._flowing(parent.text, dress, wrappers)
        for node in parent:
            if isinstance(node.tag, str):
                self._element(node, dress, wrappers)
            self._flowing(node.tail, dress, wrappers)

    def _flowing(self, text: str | None, dress: Dress, wrappers: tuple[Wrapper, ...]) -> None:
        flowed = _WHITE_SPACE.sub(" ", text or "").replace("\u00ad", "")
        if flowed := flowed.lstrip(" ") if self._spaced else flowed:
            self.atoms.append(Atom(Role.TEXT, flowed, dress, wrappers))
            self._spaced = flowed.endswith(" ")

    def _element(self, node: Element, dress: Dress, wrappers: tuple[Wrapper, ...]) -> None:
        name, origin = local(node), self._positions.of(node)
        if node.tag in _CHARACTERS:
            times = node.get(TEXT + "c", "1")
            repeats = min(int(times[:9]), _MOST_SPACES) if times.isdecimal() else 1
            self.atoms.append(Atom(Role.TEXT, _CHARACTERS[str(node.tag)] * max(repeats, 1), dress, wrappers))
            self._spaced = False
        elif name == "span" and (look := self._styles.look(self._paragraph, (*dress.nodes, node))):
            self._within(node, Dress(look, (*dress.nodes, node), origin), wrappers)
        elif name in ("ruby", "ruby-base", "meta"):
            self._within(node, dress, wrappers)
        elif role := _role(node, name):
            ref = f"note{origin}" if role is Role.NOTE else ""
            number = (node.text or "").strip() if role is Role.FURNITURE else ""
            shown = (Atom(Role.TEXT, number, dress, (Wrapper(origin, node),)),) if number else ()
            self.atoms.append(Atom(role, "", dress, wrappers, node, origin, ref, shown=shown))
            self._spaced &= role in (Role.OPENER, Role.CLOSER)
        elif name not in ("soft-page-break", "ruby-text"):
            address = node.get(XLINK + "href", "") if name == "a" else None
            self._within(node, dress, (*wrappers, Wrapper(origin, node, address)))


def _role(node: Element, name: str) -> Role | None:
    """None for a link or a field, whose text is the paragraph's."""
    if name in ("soft-page-break", "ruby-text") or node.tag == TEXT + "a":
        return None
    if name == "note":
        return Role.NOTE
    if name.endswith("-end"):
        return Role.CLOSER
    if name in _PAGE_FIELDS or node.get(TEXT + "reference-format") == "page":
        return Role.FURNITURE
    if name in ("span", "annotation", *_UNSEEN) or node.get(TEXT + "display") == "none":
        return Role.OPENER
    if str(node.tag).startswith(TEXT) and (node.text or len(node)):
        return None
    return Role.OBJECT if str(node.tag).startswith(DRAW) else Role.OPENER


def paragraphs(package: Package) -> Iterator[Located]:
    """Accepts the tracked changes, so it is called once. Deleted text lies in their list, not in the body."""
    for name, holder in (("content.xml", "body"), ("styles.xml", "master-styles")):
        if (root := package.roots.get(name)) is None:
            continue
        positions, styles = Positions(root), Styles(root, package.roots.get("styles.xml"))
        etree.strip_elements(root, *_CHANGES, with_tail=False)
        for node in [node for part in root.iterchildren(OFFICE + holder) for node in part.iter(*PARAGRAPHS)]:
            above = {one.tag: one for one in node.iterancestors()}
            if any(map(_hides, node.iterancestors())):
                continue
            origin, place = f"{name}:{positions.of(node)}", Place.BODY
            if TEXT + "note" in above:
                origin, place = f"{origin}#note{positions.of(above[TEXT + 'note'])}", Place.NOTE
            elif OFFICE + "master-styles" in above:
                place = Place.MARGIN
            elif above.keys() & {TABLE + "table", DRAW + "text-box", TEXT + "index-body", *PARAGRAPHS}:
                place = Place.INSET
            setting = styles.setting(node)
            atoms, paged = (
                _Spans(node, positions, styles).atoms,
                setting.contents or TEXT + "index-body" in above,
            )
            if place is not Place.MARGIN:  # there the number differs from page to page
                atoms = with_numbers(atoms, paged)
            yield Located(Found(origin, Flow(atoms, paged=paged), place, setting), node, styles)


def _hides(node: Element) -> bool:
    hidden = node.get(TEXT + "display") == "none" or node.get(STYLE + "display") == "false"
    return hidden or node.tag in (OFFICE + "annotation", TABLE + "covered-table-cell")


def read(data: bytes, language: str) -> Manuscript:
    package = Package(data)
    found = [located.found for located in paragraphs(package)]
    meta = package.roots.get("meta.xml")
    title, first_author, last_author, declared = (
        "" if meta is None else " ".join(meta.findtext(f"{OFFICE}meta/{tag}", "").split())
        for tag in (DC + "title", META + "initial-creator", DC + "creator", DC + "language")
    )
    styled = Styles(package.roots["content.xml"], package.roots.get("styles.xml")).language()
    blocks = blocks_of(found, language)
    return unframed(
        Manuscript(blocks, title_of(found) or title, first_author or last_author, styled or declared)
    )
