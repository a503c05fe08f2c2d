"""A manuscript DOCX for a book that came in another format."""

from lxml import etree

from workbench.formats.archive import packed
from workbench.formats.docx.package import MAIN, RELATIONS, R, W
from workbench.formats.docx.properties import put, set_direction, tag_language
from workbench.formats.docx.writer import fill, quoted
from workbench.formats.edition import Edition
from workbench.formats.office.fair_copy import Columns, FairCopy, Footnote, Line, Words
from workbench.formats.office.flow import Atom, Element, Look, Role
from workbench.formats.office.locales import locale_of
from workbench.formats.office.nodes import DC, serialised
from workbench.formats.xml import parse_xml, xml_safe
from workbench.paths import RESOURCES

_TEMPLATE = RESOURCES / "manuscript" / "docx"
_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_COLUMN = "4513"  # twips: half of A4 between margins of an inch
_BESIDE = ("styles", "settings", "footnotes", "footer")


def _template(name: str) -> Element:
    return parse_xml((_TEMPLATE / f"{name}.xml").read_bytes())


def _child(parent: Element, name: str, **attributes: str) -> Element:
    return etree.SubElement(parent, W + name, {W + key: setting for key, setting in attributes.items()})


class _Relationships:
    def __init__(self) -> None:
        self.root = parse_xml(f'<Relationships xmlns="{_PACKAGE}/relationships"/>'.encode())

    def add(self, name: str, kind: str, target: str, **more: str) -> None:
        attributes = {"Id": name, "Type": kind, "Target": target} | more
        etree.SubElement(self.root, f"{{{_PACKAGE}/relationships}}Relationship", attributes)


class _Typist:
    def __init__(self, edition: Edition) -> None:
        self.copy = FairCopy(edition)
        self.document = etree.Element(W + "document", nsmap={"w": MAIN, "r": RELATIONS})
        self.footnotes = _template("footnotes")
        self.related = {"document": _Relationships(), "footnotes": _Relationships()}
        self._language = edition.language
        self._links = 0
        body = _child(self.document, "body")
        for part in self.copy.parts():
            if isinstance(part, Columns):
                self._table(body, part)
            else:
                self._paragraph(body, part)
        if body.find(W + "p") is None or body[-1].tag != W + "p":
            _child(body, "p")
        body.append(_template("section"))

    def _table(self, body: Element, columns: Columns) -> None:
        table = _child(body, "tbl")
        properties = _child(table, "tblPr")
        _child(properties, "tblStyle", val="Bilingual")
        _child(properties, "tblW", w="5000", type="pct")
        _child(properties, "tblLayout", type="fixed")
        grid = _child(table, "tblGrid")
        for _ in range(2):
            _child(grid, "gridCol", w=_COLUMN)
        for lines in columns.rows:
            row = _child(table, "tr")
            for line in lines:
                cell = _child(row, "tc")
                _child(_child(cell, "tcPr"), "tcW", w=_COLUMN, type="dxa")
                self._paragraph(cell, line)

    def _paragraph(self, parent: Element, line: Line, part: str = "document") -> Element:
        paragraph = _child(parent, "p")
        put(paragraph, "pPr", "pStyle", setting=line.style)
        if line.new_page:
            put(paragraph, "pPr", "pageBreakBefore")
        for piece in self.copy.pieces(line):
            if isinstance(piece, Footnote):
                _child(_raised(paragraph), "footnoteReference", id=str(piece.number))
                self._footnote(piece)
            else:
                self._words(paragraph, piece, part)
        locale = locale_of(line.language)
        if line.language != self._language:
            for run in list(paragraph.iter(W + "r")):
                tag_language(put(run, "rPr", "lang"), locale)
        if locale.right_to_left:
            set_direction(paragraph, locale)
        return paragraph

    def _words(self, parent: Element, words: Words, part: str) -> None:
        if words.address:
            self._links += 1
            name, target = f"link{self._links}", quoted(words.address)
            self.related[part].add(name, f"{RELATIONS}/hyperlink", target, TargetMode="External")
            parent = etree.SubElement(parent, W + "hyperlink", {R + "id": name})
        fill(parent, [Atom(Role.TEXT, words.characters, look=Look(words.italic, words.bold))])
        if words.address or words.raised:
            put(parent[-1], "rPr", "rStyle", setting="Hyperlink" if words.address else "FootnoteReference")

    def _footnote(self, footnote: Footnote) -> None:
        note = _child(self.footnotes, "footnote", id=str(footnote.number))
        first, *_ = [self._paragraph(note, line, "footnotes") for line in footnote.lines]
        _child(_raised(first), "footnoteRef")
        fill(first, [Atom(Role.TEXT, " ")])
        for run in reversed(list(first)[-2:]):
            first.insert(1, run)


def _raised(paragraph: Element) -> Element:
    run = _child(paragraph, "r")
    put(run, "rPr", "rStyle", setting="FootnoteReference")
    return run


def write_manuscript(edition: Edition) -> bytes:
    typist = _Typist(edition)
    locale = locale_of(edition.language)
    styles = _template("styles")
    tag_language(put(styles, "docDefaults", "rPrDefault", "rPr", "lang"), locale)
    if edition.bilingual:  # narrow columns are not read at a manuscript's spacing
        for spacing in styles.iterfind(f"{W}style/{W}pPr/{W}spacing[@{W}line]"):
            spacing.set(W + "line", "264")
    core = etree.Element(f"{{{_PACKAGE}/metadata/core-properties}}coreProperties")
    for name, text in (
        ("title", typist.copy.title),
        ("creator", edition.book.author),
        ("language", locale.tag),
    ):
        etree.SubElement(core, DC + name).text = xml_safe(text)
    top = _Relationships()
    top.add("document", f"{RELATIONS}/officeDocument", "word/document.xml")
    top.add("core", f"{_PACKAGE}/relationships/metadata/core-properties", "docProps/core.xml")
    for name in _BESIDE:
        typist.related["document"].add(name, f"{RELATIONS}/{name}", f"{name}.xml")
    parts = {
        "[Content_Types].xml": _template("content-types"),
        "_rels/.rels": top.root,
        "docProps/core.xml": core,
        "word/document.xml": typist.document,
        "word/styles.xml": styles,
        "word/footnotes.xml": typist.footnotes,
        "word/settings.xml": _template("settings"),
        "word/footer.xml": _template("footer"),
    } | {f"word/_rels/{name}.xml.rels": related.root for name, related in typist.related.items()}
    return packed((name, serialised(root)) for name, root in parts.items())
