"""The atoms of Word's paragraphs, with fields resolved to what they show."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from lxml import etree

from workbench.formats.docx.package import MC, VAL, R, W
from workbench.formats.docx.styles import Styles
from workbench.formats.office.flow import Atom, Dress, Element, Positions, Role, Wrapper
from workbench.formats.office.nodes import local

CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "\u2011"}
_IGNORED = {
    "pPr",
    "rPr",
    "proofErr",
    "lastRenderedPageBreak",
    "softHyphen",
    "smartTagPr",
    "customXmlPr",
    "fldData",
}
_WRAPPERS = {"hyperlink", "sdt", "fldSimple", "dir", "bdo"}
_FURNITURE = {"br", "ptab", "pgNum", "footnoteRef", "endnoteRef"}
_OBJECTS = {"drawing", "pict", "object", "AlternateContent", "oMath", "oMathPara", "sym", "contentPart"}
_NOTES = {"footnoteReference": "footnote", "endnoteReference": "endnote"}
_PAGE_FIELD = re.compile(r"\s*(PAGE|PAGEREF|NUMPAGES|SECTIONPAGES|SECTION|NOTEREF)\b", re.IGNORECASE)
_LINK_FIELD = re.compile(r'\s*HYPERLINK\s+(?:"([^"]*)"|([^\s\\]+))?(?:.*\\l\s+"([^"]*)")?', re.IGNORECASE)
_DEEPEST_FIELD = 50


@dataclass(slots=True)
class _Field:
    begin: int | None  # among the paragraph's atoms; none if it began in an earlier paragraph
    result: int | None = None
    code: list[str] = field(default_factory=list)


class Runs:
    """Reads one part's paragraphs in order, because a field may run through many."""

    def __init__(self, positions: Positions, styles: Styles, addresses: Mapping[str, str]) -> None:
        self._positions, self._styles, self._addresses = positions, styles, addresses
        self._fields: dict[Element | None, list[_Field]] = {}

    def atoms(self, paragraph: Element) -> list[Atom]:
        box = next(paragraph.iterancestors(W + "txbxContent", W + "footnote", W + "endnote"), None)
        fields = self._fields.setdefault(box, [])
        atoms: list[Atom] = []
        for atom in self._within(paragraph, self._styles.of(paragraph), ()):
            node = atom.node
            edge = node.get(W + "fldCharType") if node is not None and node.tag == W + "fldChar" else None
            if edge == "begin":
                fields.append(_Field(len(atoms)))
            in_code = any(one.result is None for one in fields[-_DEEPEST_FIELD:])
            if edge or in_code:
                atom = replace(atom, role=Role.CLOSER if edge == "end" else Role.OPENER, text="")
            atoms.append(atom)
            if fields and edge == "separate":
                fields[-1].result = len(atoms)
            elif fields and edge == "end":
                _close(
                    fields.pop(),
                    atoms,
                    self._positions,
                    any(f.result is None for f in fields[-_DEEPEST_FIELD:]),
                )
            elif fields and node is not None and node.tag == W + "instrText":
                fields[-1].code.append(node.text or "")
        for one in fields[-_DEEPEST_FIELD:]:
            one.begin = None
        return _parted(atoms)

    def _within(self, parent: Element, style: str, wrappers: tuple[Wrapper, ...]) -> Iterator[Atom]:
        for node in parent.iterchildren(etree.Element):
            name = local(node)
            if node.tag == W + "r":
                yield from self._run(node, style, wrappers)
            elif name in ("smartTag", "customXml"):  # neither shows, and Word itself now drops them
                yield from self._within(node, style, wrappers)
            elif name == "fldSimple" and _PAGE_FIELD.match(node.get(W + "instr", "")):
                origin = self._positions.of(node)
                shown = tuple(self._within(node, style, (Wrapper(origin, node),)))
                yield Atom(Role.FURNITURE, "", Dress(), wrappers, node, origin, shown=shown)
            elif name in _WRAPPERS:
                content = node.find(W + "sdtContent") if name == "sdt" else node
                inner = (*wrappers, Wrapper(self._positions.of(node), node, self._address(node)))
                atoms = [] if content is None else list(self._within(content, style, inner))
                yield from atoms or [Atom(Role.OPENER, "", Dress(), wrappers, node)]
            elif name not in _IGNORED:
                role = (
                    Role.OBJECT if name in _OBJECTS else Role.CLOSER if name.endswith("End") else Role.OPENER
                )
                yield Atom(role, "", Dress(), wrappers, node, self._positions.of(node))

    def _run(self, run: Element, style: str, wrappers: tuple[Wrapper, ...]) -> Iterator[Atom]:
        look = self._styles.look(style, run)
        if run.find(W + "commentReference") is not None:
            look, unseen = None, Role.CLOSER
        else:
            unseen = Role.OPENER
        dress = Dress(look, (run,), self._positions.of(run)) if look else Dress(nodes=(run,))
        for node in run.iterchildren(etree.Element):
            name = local(node)
            if name in _IGNORED:
                continue
            characters = _characters(node, name)
            if characters is not None and (look or unseen is Role.CLOSER):
                if characters:
                    yield Atom(Role.TEXT, characters, dress, wrappers, node)
            elif look and name in _NOTES:
                note = _NOTES[name] + node.get(W + "id", "")
                yield Atom(Role.NOTE, "", dress, wrappers, node, self._positions.of(node), note)
            else:
                role = Role.FURNITURE if name in _FURNITURE else Role.OBJECT if name in _OBJECTS else unseen
                role = _custom_mark(node) or role
                yield Atom(role if look else unseen, "", dress, wrappers, node, self._positions.of(node))

    def _address(self, node: Element) -> str | None:
        if node.tag == W + "fldSimple":
            return _field_address(node.get(W + "instr", ""))
        if node.tag != W + "hyperlink":
            return None
        anchor = node.get(W + "anchor")
        return self._addresses.get(node.get(R + "id", ""), "") + (f"#{anchor}" if anchor else "")


def _custom_mark(node: Element) -> Role | None:
    """The asterisk or dagger that stands for a note's number is part of its reference."""
    previous = node.getprevious()
    return (
        Role.CLOSER
        if previous is not None and previous.get(W + "customMarkFollows") in ("1", "true")
        else None
    )


def _characters(node: Element, name: str) -> str | None:
    if _custom_mark(node):
        return None
    if node.tag == W + "t":
        return (node.text or "").replace("\n", " ").replace("\r", " ").replace("\u00ad", "")
    if name == "ruby":
        return "".join(text.text or "" for text in node.iterfind(f"{W}rubyBase//{W}t"))
    if node.tag == MC + "AlternateContent" and node.find(f"{MC}Fallback/{W}t") is not None:
        return node.findtext(f"{MC}Fallback/{W}t")  # an emoji
    if name == "br" and node.get(W + "type") in ("page", "column"):
        return None
    return CHARACTERS.get(name) if node.get(VAL) is None else None


def _field_address(code: str) -> str | None:
    found = _LINK_FIELD.match(code)
    return (found[1] or found[2] or "") + (f"#{found[3]}" if found[3] else "") if found else None


def _close(ended: _Field, atoms: list[Atom], positions: Positions, in_code: bool) -> None:
    """Make a field that lies within one paragraph a wrapper round its result, or else a single atom."""
    if ended.begin is None or ended.begin >= len(atoms) or in_code:
        return
    own, code = atoms[ended.begin :], "".join(ended.code)
    first, outer = own[0], own[0].wrappers
    if first.node is None or own[-1].wrappers != outer:
        return
    origin = positions.of(first.node)
    split = len(own) - 1 if ended.result is None else ended.result - ended.begin
    result = own[split:-1]
    # A translation may drop the field or repeat it, so the ends of ranges are taken out of its code.
    before = tuple(atom for atom in own[:split] if atom.dress.nodes or atom.parts)
    wrapper = Wrapper(origin, None, _field_address(code), before, (own[-1],))
    wrapped = [atom for atom in own[:split] if not atom.dress.nodes and not atom.parts] + [
        replace(atom, wrappers=(*outer, wrapper, *atom.wrappers[len(outer) :])) for atom in result
    ]
    worded = any(atom.text.strip() or atom.role is Role.NOTE for atom in result)
    if worded and not _PAGE_FIELD.match(code):
        atoms[ended.begin :] = wrapped
        return
    shows = Role.OBJECT if any(atom.role is Role.OBJECT for atom in result) else Role.OPENER
    role = Role.FURNITURE if _PAGE_FIELD.match(code) else shows
    parts, shown = (
        tuple(replace(atom, wrappers=atom.wrappers[len(outer) :]) for atom in row)
        for row in (own, wrapped if worded else ())
    )
    atoms[ended.begin :] = [Atom(role, wrappers=outer, origin=origin, parts=parts, shown=shown)]


def _parted(atoms: Sequence[Atom]) -> list[Atom]:
    """With a note's own sign joined to its reference, and a space where only a page break parts two words."""
    parted: list[Atom] = []
    last, gap = "", False
    for atom in atoms:
        if parted and parted[-1].role is Role.NOTE and atom.node is not None and _custom_mark(atom.node):
            parted[-1] = replace(parted[-1], node=None, parts=(parted[-1], atom))
            continue
        if atom.text:
            if gap and last.strip() and atom.text[0].strip():
                parted.append(replace(atom, text=" ", node=None))
            last, gap = atom.text[-1], False
        elif atom.node is not None and atom.node.tag in (W + "br", W + "ptab"):
            gap = True
        parted.append(atom)
    return parted
