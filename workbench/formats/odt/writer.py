"""Writing a translation into the ODT file that its source came in."""

import re
from collections.abc import Iterable

from lxml import etree

from workbench.formats.edition import Edition
from workbench.formats.inline import Step
from workbench.formats.odt.package import FO, OFFICE, STYLE, TEXT, XLINK, Package, child
from workbench.formats.odt.reader import Located, paragraphs
from workbench.formats.odt.styles import CHARACTERS, LAYOUT, Styles, set_direction, tag_language
from workbench.formats.office.arranging import Arrangement, changed, nested, translated_title
from workbench.formats.office.flow import Atom, Element, Wrapper
from workbench.formats.office.locales import Locale, locale_of
from workbench.formats.office.nodes import DC, attributes, local

# Only a lone space between other characters is sure to survive as XML text.
_PIECES = re.compile(r"(?P<words>[^ \t\n]+(?: [^ \t\n]+)*)| +|.", re.DOTALL)


def write_into_original(edition: Edition) -> bytes:
    package = Package(edition.original.data)
    places = {located.found.origin: located for located in paragraphs(package)}
    locale = locale_of(edition.language)
    for paragraph, located in changed(edition, places):
        arrangement = Arrangement(located.found.flow, paragraph, edition.texts)
        if edition.bilingual:
            fill(_twin(located, locale), arrangement.following(), located.styles)
        else:
            located.node.text = None
            del located.node[:]
            fill(located.node, arrangement.replacing(), located.styles)
    if edition.language != edition.book.language and not edition.bilingual:
        retag(package.roots.values(), locale, locale_of(edition.book.language).right_to_left)
        for title in (
            one for root in package.roots.values() for one in root.iterfind(f"{OFFICE}meta/{DC}title")
        ):
            title.text = title.text and translated_title(edition, title.text)
    return package.saved()


def _twin(located: Located, locale: Locale) -> Element:
    source = located.node
    style = located.styles.variant(source.get(TEXT + "style-name"), locale, "auto")
    twin = source.makeelement(source.tag, {TEXT + "style-name": style})
    if source.tag == TEXT + "h":
        twin.set(TEXT + "outline-level", source.get(TEXT + "outline-level", "1"))
        twin.set(TEXT + "is-list-header", "true")  # so that it takes no number
    source.addnext(twin)
    return twin


def fill(paragraph: Element, atoms: Iterable[Atom], styles: Styles) -> None:
    parents = [paragraph]
    field: Wrapper | None = None
    for step in nested(atoms):
        if isinstance(step, Atom):
            _add(parents[-1], step, styles, field)
            field = None if step.text else field
        elif step[1].address is None:
            field = step[1] if step[0] is Step.OPEN else None
        elif step[0] is Step.OPEN:
            link = step[1].node
            own = (
                {XLINK + "type": "simple", XLINK + "href": step[1].address}
                if link is None
                else attributes(link)
            )
            parents.append(etree.SubElement(parents[-1], TEXT + "a", own))
        else:
            parents.pop()


def _add(parent: Element, atom: Atom, styles: Styles, field: Wrapper | None) -> None:
    names = [span.get(TEXT + "style-name") for span in atom.dress.nodes]
    if atom.look and atom.look != atom.dress.look:
        names.append(styles.emphasis(atom.look))
    for name in filter(None, names):
        parent = etree.SubElement(parent, TEXT + "span", {TEXT + "style-name": name})
    if atom.node is not None:
        atom.node.tail = None
        parent.append(atom.node)
    elif field and field.node is not None and _still_holds(field.node, atom.text):
        etree.SubElement(parent, field.node.tag, attributes(field.node)).text = atom.text
    else:
        _type(parent, atom.text)


def _still_holds(field: Element, text: str) -> bool:
    """Writer works fields out anew, which undoes their translation unless they quote a translated target."""
    return text == field.text or (local(field).endswith("-ref") and text.isprintable())


def _type(parent: Element, characters: str) -> None:
    last = next(parent.iterchildren(reversed=True), None)
    for piece in _PIECES.finditer(characters):
        before = (parent.text if last is None else last.tail) or ""
        if piece["words"] or (piece[0] == " " and before[-1:] not in ("", " ")):
            if last is None:
                parent.text = before + piece[0]
            else:
                last.tail = before + piece[0]
        elif piece[0][0] == " ":
            last = etree.SubElement(parent, TEXT + "s", {TEXT + "c": str(len(piece[0]))})
        else:
            last = etree.SubElement(parent, TEXT + ("tab" if piece[0] == "\t" else "line-break"))


def retag(roots: Iterable[Element], locale: Locale, was_right_to_left: bool) -> None:
    for root in roots:
        for default in root.iterfind(f"{OFFICE}styles/{STYLE}default-style[@{STYLE}family='paragraph']"):
            tag_language(child(default, CHARACTERS), locale)
            if locale.right_to_left != was_right_to_left:
                layout = child(default, LAYOUT, 0)
                set_direction(layout, locale, layout.get(FO + "text-align", "start"))
        for properties in root.iter(CHARACTERS):
            if properties.get(FO + "language") not in (None, "zxx"):
                tag_language(properties, locale)
        for layout in root.iter(LAYOUT, STYLE + "page-layout-properties"):
            alignment = layout.get(FO + "text-align")
            if locale.right_to_left != was_right_to_left and (
                alignment or layout.get(STYLE + "writing-mode")
            ):
                set_direction(layout, locale, alignment)
        for declared in root.iter(DC + "language"):
            declared.text = locale.tag
