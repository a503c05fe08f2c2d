"""The parts of a DOCX file, found through their relationships as Word finds them."""

import posixpath
from collections.abc import Iterator
from urllib.parse import unquote

from lxml import etree

from workbench.errors import CopiaError
from workbench.formats.archive import Archive
from workbench.formats.office.flow import Element
from workbench.formats.office.nodes import serialised
from workbench.formats.xml import parse_xml

MAIN = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
W, R = f"{{{MAIN}}}", f"{{{RELATIONS}}}"
MC = "{http://schemas.openxmlformats.org/markup-compatibility/2006}"
VAL = W + "val"

# "Strict" files have the same elements under other names for the namespaces.
_STRICT = {
    b"http://purl.oclc.org/ooxml/wordprocessingml/main": MAIN.encode(),
    b'"http://purl.oclc.org/ooxml/officeDocument/relationships"': f'"{RELATIONS}"'.encode(),
}


def value(parent: Element | None, name: str) -> str | None:
    """The value of a property; empty if it is there without one."""
    node = None if parent is None else parent.find(W + name)
    return None if node is None else node.get(VAL, "")


def is_on(setting: str | None) -> bool:
    return setting not in (None, "0", "false", "off")


def detach(node: Element) -> None:
    if (parent := node.getparent()) is not None:
        parent.remove(node)


class Package:
    def __init__(self, data: bytes) -> None:
        self._archive = Archive(data)
        self._names = {name.casefold(): name for name in self._archive.names()}
        self._roots: dict[str, Element] = {}
        self._strict: set[str] = set()
        self.main = next(self.related("", "officeDocument"), "word/document.xml")
        if self.main not in self._archive or self.root(self.main).tag != W + "document":
            raise CopiaError(
                "it holds no Word document; check that the extension is right, or save it again."
            )

    def root(self, name: str) -> Element:
        if name not in self._roots:
            self._roots[name] = self._parsed(name)
        return self._roots[name]

    def addresses(self, name: str) -> dict[str, str]:
        return {one.get("Id", ""): one.get("Target", "") for one in self._relationships(name)}

    def related(self, name: str, kind: str) -> Iterator[str]:
        for one in self._relationships(name):
            if one.get("Type", "").endswith("/" + kind):
                path = posixpath.join("/", posixpath.dirname(name), unquote(one.get("Target", "")))
                if found := self._names.get(posixpath.normpath(path).lstrip("/").casefold()):
                    yield found

    def first(self, name: str, kind: str) -> Element | None:
        return next(map(self.root, self.related(name, kind)), None)

    def saved(self) -> bytes:
        """Parts that have not changed keep their bytes."""
        changes = {}
        for name, root in self._roots.items():
            data = serialised(root)
            if data != serialised(self._parsed(name)):
                for strict, usual in _STRICT.items() if name in self._strict else ():
                    data = data.replace(usual, strict)
                changes[name] = data
        return self._archive.rewritten(changes)

    def _parsed(self, name: str) -> Element:
        data = self._archive.read(name)
        if next(iter(_STRICT)) in data[:8000]:
            self._strict.add(name)
            for strict, usual in _STRICT.items():
                data = data.replace(strict, usual)
        return parse_xml(data, f"its part {name}")

    def _relationships(self, name: str) -> list[Element]:
        folder, file = posixpath.split(name)
        found = self._names.get(posixpath.join(folder, "_rels", file + ".rels").casefold())
        return list(self._parsed(found).iterchildren(etree.Element)) if found else []
