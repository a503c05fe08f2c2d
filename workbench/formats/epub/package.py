"""An EPUB's parts: which are pages, in what order, and which hold the contents."""

import re
import unicodedata
from contextlib import suppress

from workbench.errors import CopiaError
from workbench.formats.archive import Archive
from workbench.formats.html.page import Element, Page, resolve, words_of
from workbench.formats.xml import parse_xml

_CONTAINER, _ENCRYPTION = "META-INF/container.xml", "META-INF/encryption.xml"
_FONT_OBFUSCATION = ("http://www.idpf.org/2008/embedding", "http://ns.adobe.com/pdf/enc#RC")
_LOCKS = {
    "META-INF/license.lcpl": "Readium LCP",
    "META-INF/sinf.xml": "Apple FairPlay",
    "META-INF/rights.xml": "Adobe",
    "rights.xml": "Kobo",
}
_PAGE_ENDINGS = (".xhtml", ".html", ".htm")
_MARKUP = re.compile(rb"[\s\0\xef\xbb\xbf\xfe\xff]*(?:<|\Z)")


class Package:
    def __init__(self, data: bytes) -> None:
        self.archive = Archive(data)
        self._names = {_loosely(name): name for name in self.archive.names()}
        self.path = self._package_path()
        self.opf = Page(self.archive.read(self.path), self.path)
        items = {item.get("id"): item for item in self.opf.named("item")}
        spine = [items[ref.get("idref")] for ref in self.opf.named("itemref") if ref.get("idref") in items]
        in_order = [item for item in dict.fromkeys([*spine, *items.values()]) if _is_page(item)]
        # Pages outside the spine, such as notes in a careless book, come after it.
        self.pages = list(dict.fromkeys(filter(None, map(self._part, in_order))))
        self.nav = self._first(items, "properties", "nav")
        self.ncx = self._first(items, "media-type", "application/x-dtbncx+xml")
        self.missing = [item.get("href", "") for item in spine if not self._part(item)]
        self._refuse_locked()

    def find(self, path: str) -> str:
        """The part of that name, even if its letter case or accents are stored otherwise; or nothing."""
        return path if path in self.archive else self._names.get(_loosely(path), "")

    def load(self, path: str) -> bytes:
        return self.archive.read(found) if (found := self.find(path)) else b""

    def page(self, path: str) -> Page:
        return Page(self.archive.read(path), path)

    def metadata(self, name: str) -> list[Element]:
        return [element for element in self.opf.named(name) if words_of(element)]

    def _part(self, item: Element) -> str:
        address = item.get("href", "")
        targets = (resolve(self.path, address), resolve(self.path, address.replace("%", "%25")))
        return next((found for target in targets if target and (found := self.find(target[0]))), "")

    def _first(self, items: dict[str | None, Element], attribute: str, word: str) -> str:
        return next((self._part(i) for i in items.values() if word in i.get(attribute, "").split()), "")

    def _package_path(self) -> str:
        declared: list[str] = []
        with suppress(CopiaError):
            files = parse_xml(self.load(_CONTAINER)).iter("{*}rootfile")
            declared = [self.find(file.get("full-path", "")) for file in files]
        for path in (*declared, *self.archive.names()):
            if path and (path in declared or path.lower().endswith(".opf")):
                return path
        raise CopiaError("it is an archive but not an EPUB (it has no package file); check its extension.")

    def _refuse_locked(self) -> None:
        """Books that were once locked often keep their rights file, so only encrypted pages count."""
        locked = False
        if declared := self.load(_ENCRYPTION):
            pages = set(self.pages)
            for entry in parse_xml(declared, f"its part {_ENCRYPTION}").iter("{*}EncryptedData"):
                methods = [method.get("Algorithm") for method in entry.iter("{*}EncryptionMethod")]
                targets = [resolve("", ref.get("URI", "")) for ref in entry.iter("{*}CipherReference")]
                if not any(method in _FONT_OBFUSCATION for method in methods):
                    locked = locked or any(self.find(target[0]) in pages for target in targets if target)
        scheme = next((name for part, name in _LOCKS.items() if self.find(part)), "")
        if locked or (scheme and not all(_MARKUP.match(self.load(page)) for page in self.pages)):
            cause = f"{scheme} DRM" if scheme else "DRM"
            raise CopiaError(f"it is locked with {cause}; ask the publisher for a copy without DRM.")


def _is_page(item: Element) -> bool:
    return "html" in item.get("media-type", "") or item.get("href", "").lower().endswith(_PAGE_ENDINGS)


def _loosely(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold().replace("\\", "/")
