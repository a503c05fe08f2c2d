"""The parts of an ODT file, and its namespaces."""

from lxml import etree

from workbench.errors import CopiaError
from workbench.formats.archive import Archive
from workbench.formats.office.flow import Element
from workbench.formats.office.nodes import serialised
from workbench.formats.xml import parse_xml

OFFICE, TEXT, STYLE, TABLE, DRAW, FO, META = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "text", "style", "table", "drawing", "xsl-fo-compatible", "meta")
)
XLINK = "{http://www.w3.org/1999/xlink}"
PARAGRAPHS = (TEXT + "p", TEXT + "h")


def child(parent: Element, tag: str, index: int | None = None) -> Element:
    """Made if need be, at `index` or else last."""
    node = parent.find(tag)
    if node is None:
        node = etree.SubElement(parent, tag)
        if index is not None:
            parent.insert(index, node)
    return node


class Package:
    def __init__(self, data: bytes) -> None:
        self._archive = archive = Archive(data)
        manifest = "META-INF/manifest.xml"
        if manifest in archive and b"encryption-data" in archive.read(manifest):
            raise CopiaError("it is protected by a password; save it without one.")
        names = ["content.xml", *(name for name in ("styles.xml", "meta.xml") if name in archive)]
        self.roots = {name: parse_xml(archive.read(name), f"its part {name}") for name in names}
        if self.roots["content.xml"].find(f"{OFFICE}body/{OFFICE}text") is None:
            raise CopiaError(
                "it holds no text document; check that the extension is right, or save it again."
            )

    def saved(self) -> bytes:
        """Parts that have not changed keep their bytes."""
        written = {name: serialised(root) for name, root in self.roots.items()}
        return self._archive.rewritten(
            {n: data for n, data in written.items() if data != serialised(parse_xml(self._archive.read(n)))}
        )
