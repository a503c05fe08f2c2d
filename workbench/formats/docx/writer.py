"""Writing a translation into the Word file that its source came in."""

import re
from collections.abc import Iterable
from copy import deepcopy
from dataclasses import replace
from urllib.parse import quote

from lxml import etree

from workbench.formats.docx.package import MC, W, detach
from workbench.formats.docx.properties import put, set_direction, tag_language
from workbench.formats.docx.reader import Document, Located
from workbench.formats.edition import Edition
from workbench.formats.inline import Step
from workbench.formats.office.arranging import Arrangement, changed, nested, translated_title
from workbench.formats.office.flow import Atom, Element, Role, Wrapper
from workbench.formats.office.locales import Locale, locale_of
from workbench.formats.office.nodes import DC, attributes

_SPECIAL = {"\t": "tab", "\n": "br", "\u2011": "noBreakHyphen"}
_PIECES = re.compile("[\t\n\u2011]|[^\t\n\u2011]+")
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"


def write_into_original(edition: Edition) -> bytes:
    document = Document(edition.original.data)
    places = {located.found.origin: located for located in document.paragraphs()}
    locale = locale_of(edition.language)
    turned = locale.right_to_left or locale_of(edition.book.language).right_to_left
    boxes: set[Element] = set()
    for paragraph, located in changed(edition, places):
        arrangement = Arrangement(located.found.flow, paragraph, edition.texts)
        if edition.bilingual:
            written = _follow(located, arrangement.following(), locale)
        else:
            written = _replace(located, arrangement.replacing())
        if turned:
            set_direction(written, locale)
        for control in written.iterancestors(W + "sdt"):
            _unbind(control)
        boxes.update(written.iterancestors(MC + "AlternateContent"))
    for box in boxes:
        _mirror(box)
    if edition.language != edition.book.language and not edition.bilingual:
        _retag(document, edition, locale)
    return document.package.saved()


def _replace(located: Located, atoms: list[Atom]) -> Element:
    for paragraph in (located.node, located.drop_cap):
        if paragraph is not None:
            paragraph[:] = paragraph.findall(W + "pPr")
    if located.drop_cap is not None:
        initial = located.found.flow.initial
        end = next((index + 1 for index, atom in enumerate(atoms) if atom.dress is initial), 0)
        fill(located.drop_cap, atoms[:end])
        atoms = atoms[end:]
        if not end:
            detach(located.drop_cap)
    fill(located.node, atoms)
    return located.node


def _follow(located: Located, atoms: list[Atom], locale: Locale) -> Element:
    """A twin that takes no number, starts no page, and ends the page or section in its source's stead."""
    source = located.node
    twin = source.makeelement(W + "p")
    source.addnext(twin)
    twin.extend(map(deepcopy, source.findall(W + "pPr")))
    for ending in source.findall(f"{W}pPr/{W}sectPr"):
        detach(ending)
    put(twin, "pPr", "pageBreakBefore", setting="0")
    put(twin, "pPr", "numPr", "numId", setting="0")
    breaks = [atom for atom in located.found.flow.tail if atom.role is Role.FURNITURE]
    breaks = [
        replace(one, wrappers=()) for one in breaks if one.node is not None and one.node.tag == W + "br"
    ]
    fill(twin, [*atoms, *breaks])
    for run in list(twin.iter(W + "r")):
        tag_language(put(run, "rPr", "lang"), locale)
    return twin


def fill(paragraph: Element, atoms: Iterable[Atom]) -> None:
    parents = [paragraph]
    for step in nested(atoms):
        if isinstance(step, Atom):
            _add(parents[-1], step)
        elif step[0] is Step.OPEN:
            parents.append(_open(parents[-1], step[1]))
        else:
            parents.pop()
            for atom in step[1].after:
                _add(parents[-1], atom, copied=True)


def quoted(address: str) -> str:
    return quote(address, safe="%/:=&?~#+!$,;'@()*[]")


def _open(parent: Element, wrapper: Wrapper) -> Element:
    """The element that takes what the wrapper holds."""
    for atom in wrapper.before:
        _add(parent, atom, copied=True)
    if wrapper.before:
        return parent
    if wrapper.node is None:
        address = quoted(wrapper.address or "")
        return etree.SubElement(parent, W + "fldSimple", {W + "instr": f'HYPERLINK "{address}"'})
    shell = etree.SubElement(parent, wrapper.node.tag, attributes(wrapper.node))
    if shell.tag != W + "sdt":
        return shell
    shell.extend(map(deepcopy, wrapper.node.iterchildren(W + "sdtPr", W + "sdtEndPr")))
    _unbind(shell)
    return etree.SubElement(shell, W + "sdtContent")


def _add(parent: Element, atom: Atom, copied: bool = False) -> None:
    if atom.parts:
        holder = parent.makeelement(W + "p")
        fill(holder, atom.parts)
        parent.extend(list(holder))
        _join_custom_mark(parent[-1])
        return
    if atom.text or atom.dress.nodes:
        parent = _run(parent, atom)
    if atom.text:
        for piece in _PIECES.findall(atom.text):
            node = etree.SubElement(parent, W + _SPECIAL.get(piece, "t"))
            if piece not in _SPECIAL:
                node.text = piece
                node.set(_SPACE, "preserve")
    elif atom.node is not None:
        parent.append(deepcopy(atom.node) if copied else atom.node)


def _join_custom_mark(last: Element) -> None:
    """A note's own sign must be in the run that refers to the note."""
    previous = last.getprevious()
    if previous is not None and previous.find(f"*[@{W}customMarkFollows]") is not None:
        previous.extend([child for child in last if child.tag != W + "rPr"])
        detach(last)


def _run(parent: Element, atom: Atom) -> Element:
    run = etree.SubElement(parent, W + "r")
    run.extend(deepcopy(own) for source in atom.dress.nodes for own in source.iterchildren(W + "rPr"))
    given, wanted = atom.dress.look, atom.look or atom.dress.look
    for name, has, wants in (("b", given.bold, wanted.bold), ("i", given.italic, wanted.italic)):
        for script in ("", "Cs") if has != wants else ():
            detach(put(run, "rPr", name + script))
            put(run, "rPr", name + script, setting=None if wants else "0")
    return run


def _unbind(control: Element) -> None:
    """Word fills a bound control from the file's data on opening, which would bring the source back."""
    for binding in control.findall(f"{W}sdtPr/{{*}}dataBinding"):
        detach(binding)


def _mirror(alternatives: Element) -> None:
    """A text box is in the file twice, the second time for older programs."""
    boxes = (alternatives.findall(f"{MC}{name}//{W}txbxContent") for name in ("Choice", "Fallback"))
    for read, spare in zip(*boxes, strict=False):
        spare[:] = map(deepcopy, read)
        etree.strip_elements(spare, W + "bookmarkStart", W + "bookmarkEnd")


def _retag(document: Document, edition: Edition, locale: Locale) -> None:
    package = document.package
    roots = [package.root(name) for name in document.stories]
    if (styles := package.first(package.main, "styles")) is None:
        for run in [run for root in roots for run in root.iter(W + "r")]:
            put(run, "rPr", "lang")
    else:
        put(styles, "docDefaults", "rPrDefault", "rPr", "lang")
        roots.append(styles)
    for root in roots:
        for lang in root.iter(W + "lang"):
            tag_language(lang, locale)
    if (core := package.first("", "core-properties")) is not None:
        for declared in core.iter(DC + "language"):
            declared.text = locale.tag
        for title in core.iter(DC + "title"):
            title.text = title.text and translated_title(edition, title.text)
