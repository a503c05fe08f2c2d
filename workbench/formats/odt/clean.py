"""A manuscript ODT for a book that came in another format."""

from lxml import etree

from workbench.formats.archive import packed
from workbench.formats.edition import Edition
from workbench.formats.odt.package import FO, META, OFFICE, TABLE, TEXT, child
from workbench.formats.odt.styles import LAYOUT, Styles
from workbench.formats.odt.writer import fill, retag
from workbench.formats.office.fair_copy import Columns, FairCopy, Footnote, Line
from workbench.formats.office.flow import Atom, Dress, Element, Look, Role, Wrapper
from workbench.formats.office.locales import locale_of
from workbench.formats.office.nodes import DC, serialised
from workbench.formats.xml import parse_xml, xml_safe
from workbench.paths import RESOURCES

_TEMPLATE = RESOURCES / "manuscript" / "odt"
_WRITER_NAMES = {"BodyText": "Text_20_body", "FootnoteText": "Footnote"}


class _Typist:
    def __init__(self, edition: Edition, content: Element, named: Element) -> None:
        self.copy = FairCopy(edition)
        self._styles = Styles(content, named)
        self._language = edition.language
        self._raised = Dress(nodes=(content.makeelement(TEXT + "span", {TEXT + "style-name": "Raised"}),))

    def type(self, body: Element) -> None:
        for number, part in enumerate(self.copy.parts(), 1):
            if isinstance(part, Columns):
                self._table(body, part, number)
            else:
                self._paragraph(body, part)

    def _table(self, body: Element, columns: Columns, number: int) -> None:
        names = {TABLE + "name": f"Bilingual{number}", TABLE + "style-name": "Bilingual"}
        table = etree.SubElement(body, TABLE + "table", names)
        etree.SubElement(table, TABLE + "table-column", {TABLE + "number-columns-repeated": "2"})
        for lines in columns.rows:
            row = etree.SubElement(table, TABLE + "table-row")
            for line in lines:
                self._paragraph(
                    etree.SubElement(row, TABLE + "table-cell", {TABLE + "style-name": "Side"}), line
                )

    def _paragraph(self, parent: Element, line: Line) -> None:
        style = f"Heading_20_{line.level}" if line.level else _WRITER_NAMES.get(line.style, line.style)
        if line.new_page or line.language != self._language:
            style = self._styles.variant(style, locale_of(line.language), "page" if line.new_page else "auto")
        paragraph = etree.SubElement(
            parent, TEXT + ("h" if line.level else "p"), {TEXT + "style-name": style}
        )
        if line.level:
            paragraph.set(TEXT + "outline-level", str(line.level))
        atoms = []
        links: dict[str, Wrapper] = {}
        for piece in self.copy.pieces(line):
            if isinstance(piece, Footnote):
                atoms.append(Atom(Role.NOTE, node=self._footnote(paragraph, piece)))
                continue
            link = links.setdefault(piece.address, Wrapper("", address=xml_safe(piece.address)))
            look = Look(piece.italic, piece.bold or bool(line.level and piece.italic))
            dress = self._raised if piece.raised else Dress()
            atoms.append(
                Atom(Role.TEXT, piece.characters, dress, (link,) if piece.address else (), look=look)
            )
        fill(paragraph, atoms, self._styles)

    def _footnote(self, paragraph: Element, footnote: Footnote) -> Element:
        names = {TEXT + "id": f"ftn{footnote.number}", TEXT + "note-class": "footnote"}
        note = paragraph.makeelement(TEXT + "note", names)
        child(note, TEXT + "note-citation").text = str(footnote.number)
        for line in footnote.lines:
            self._paragraph(child(note, TEXT + "note-body"), line)
        return note


def write_manuscript(edition: Edition) -> bytes:
    roots = {
        name: parse_xml((_TEMPLATE / name).read_bytes()) for name in ("content.xml", "styles.xml", "meta.xml")
    }
    content, styles, meta = roots.values()
    retag(roots.values(), locale_of(edition.language), was_right_to_left=False)
    if edition.bilingual:  # narrow columns are not read at a manuscript's spacing
        for layout in styles.iterfind(f".//{LAYOUT}[@{FO}line-height]"):
            layout.set(FO + "line-height", "110%")
    typist = _Typist(edition, content, styles)
    typist.type(child(child(content, OFFICE + "body"), OFFICE + "text"))
    for tag, text in ((DC + "title", typist.copy.title), (META + "initial-creator", edition.book.author)):
        child(child(meta, OFFICE + "meta"), tag).text = xml_safe(text)
    return packed(
        [
            ("mimetype", b"application/vnd.oasis.opendocument.text"),
            ("META-INF/manifest.xml", (_TEMPLATE / "manifest.xml").read_bytes()),
            *((name, serialised(root)) for name, root in roots.items()),
        ]
    )
