"""One HTML or XHTML document, or one of an EPUB's lists, from bytes to a tree and back."""

import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from html import unescape
from html.entities import html5
from urllib.parse import unquote

from lxml import etree

from workbench.errors import CopiaError
from workbench.formats.decoding import decode
from workbench.formats.html.soup import OPS, XHTML, XML, parse_soup
from workbench.formats.xml import parse_xml, xml_safe

Element = etree._Element
XML_LANG = f"{{{XML}}}lang"
GLOSSES = ("rt", "rp", "rtc")

_VOID = "area|base|basefont|br|col|embed|frame|hr|img|input|link|meta|param|source|track|wbr"
_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*>")
_DOCTYPE = re.compile(r"(<!DOCTYPE[^<>\[]*)(?:\[.{0,5000}?\]\s*)?>", re.IGNORECASE | re.DOTALL)
_ENTITY = re.compile(r"&(\w+;)")
_BARE_AMPERSAND = re.compile(r"&(?!#?\w+;)")
_SELF_CLOSED = re.compile(rf"<(?!(?:{_VOID})\b)([\w:]++)([^<>]*)/>", re.IGNORECASE)
_RAW_TEXT = re.compile(r"(<(style|script)\b[^<>]*(?<!/)>)([^<]+)(?=</\2>)")
_SCHEME = re.compile(r"\s*(?:[a-z][a-z0-9+.-]*:|//)", re.IGNORECASE)
_CALL = re.compile(r"\d{1,4}|[*†‡§]+|[a-zA-Z]")


class Page:
    def __init__(self, data: bytes, path: str = "") -> None:
        """`path` is the page's name in an EPUB, where pages are meant to be XML. A file alone has none."""
        self.path = path
        self.root, self._doctype = _parse(data, path)
        self.elements: list[Element] = list(self.root.iter("*"))
        self.numbers = {element: number for number, element in enumerate(self.elements)}
        self.anchors = {
            anchor: element for element in reversed(self.elements) for anchor in anchors_of(element)
        }
        for link in self.named("a"):
            _take_in_brackets(link)

    def named(self, *names: str) -> list[Element]:
        return [element for element in self.elements if name_of(element) in names]

    def as_bytes(self) -> bytes:
        """UTF-8 that means the same to an XML parser and to an HTML parser."""
        for element in self.root.iter("*"):
            if element.text is None and not re.fullmatch(_VOID, name_of(element)):
                element.text = ""
        if self.path:
            self._declare_utf8(add=False)
            tree = self.root.getroottree()
            markup: str = etree.tostring(tree, encoding="unicode", doctype=self._doctype)  # type: ignore[arg-type,assignment]
            return f'<?xml version="1.0" encoding="utf-8"?>\n{markup}\n'.encode()
        self._declare_utf8(add=True)
        markup = _RAW_TEXT.sub(_raw, etree.tostring(self.root, encoding="unicode"))
        return f"{self._doctype or self.root.getroottree().docinfo.doctype}\n{markup}\n".lstrip().encode()  # type: ignore[attr-defined]

    def _declare_utf8(self, add: bool) -> None:
        for meta in self.named("meta"):
            if meta.get("charset"):
                meta.set("charset", "utf-8")
                add = False
            elif meta.get("http-equiv", "").lower() == "content-type":
                media_type = meta.get("content", "text/html").partition(";")[0]
                meta.set("content", f"{media_type}; charset=utf-8")
                add = False
        for head in self.named("head")[: int(add)]:
            head.insert(0, new_element(head, "meta", {"charset": "utf-8"}))


def name_of(node: Element) -> str:
    """The tag without its namespace. A comment has none."""
    return node.tag.rpartition("}")[2].lower() if isinstance(node.tag, str) else ""


def new_element(beside: Element, name: str, attributes: dict[str, str] | None = None) -> Element:
    return etree.Element(beside.tag[: beside.tag.find("}") + 1] + name, attributes)


def empty_copy(element: Element) -> Element:
    return element.makeelement(element.tag, element.attrib, element.nsmap)  # type: ignore[arg-type]


def anchors_of(element: Element) -> list[str]:
    found = (element.get("id"), element.get("name") if name_of(element) == "a" else None)
    return [anchor for anchor in dict.fromkeys(found) if anchor]


def meanings(element: Element) -> set[str]:
    """What `epub:type` and `role` say an element is, without their prefixes."""
    words = f"{element.get(f'{{{OPS}}}type', '')} {element.get('role', '')}".split()
    return {word.rpartition(":")[2].removeprefix("doc-") for word in words}


def words_of(element: Element) -> str:
    """Its text on one line, without ruby's glosses."""
    return " ".join("".join(_pieces(element)).split())


def _pieces(element: Element) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        if name_of(child) not in ("", *GLOSSES):
            yield from _pieces(child)
        yield child.tail or ""


def resolve(path: str, address: str) -> tuple[str, str] | None:
    """The file and the anchor that an address in the file at `path` names, unless it leads outside."""
    if _SCHEME.match(address):
        return None
    file, _, anchor = address.strip().partition("#")
    joined = posixpath.join(posixpath.dirname(path), unquote(file).replace("\\", "/"))
    return posixpath.normpath(joined).lstrip("/") if file else path, unquote(anchor)


def _parse(data: bytes, path: str) -> tuple[Element, str | None]:
    if path:
        with suppress(CopiaError):
            return parse_xml(data), None
    markup = _DECLARATION.sub("", xml_safe(decode(data))) if data else ""
    if path or XHTML in markup[:2000]:
        mended = _ENTITY.sub(_numbered, _BARE_AMPERSAND.sub("&amp;", markup) if path else markup).encode()
        if path.lower().endswith((".opf", ".ncx")):
            return parse_xml(mended, f"its part {path}", recover=True), None
        with suppress(CopiaError):
            return parse_xml(mended), None
        markup = _SELF_CLOSED.sub(r"<\1\2></\1>", markup)
    doctype = _DOCTYPE.search(markup, 0, 10_000)
    if not doctype:
        return parse_soup(markup), None
    declared = f"<!DOCTYPE{doctype[1][9:].rstrip()}>"
    return parse_soup(declared + markup[: doctype.start()] + markup[doctype.end() :]), declared


def _numbered(entity: re.Match[str]) -> str:
    return "".join(f"&#{ord(character)};" for character in html5.get(entity[1], "")) or entity[0]


def _raw(found: re.Match[str]) -> str:
    code = unescape(found[3])
    if "<![CDATA[" not in code and re.search("[<&]", code):
        code = f"/*<![CDATA[*/{code}/*]]>*/"
    return found[1] + code


def _take_in_brackets(link: Element) -> None:
    """Make "[<a>1</a>]" and a note's opening "<a>1</a>." one thing, to leave no stray signs in the text."""
    parent, before, tail = link.getparent(), link.getprevious(), link.tail or ""
    if parent is None or "#" not in link.get("href", "") or not _CALL.fullmatch(words_of(link)):
        return
    lead = (parent.text if before is None else before.tail) or ""
    if lead[-1:] + tail[:1] in ("[]", "()"):
        link.text = lead[-1] + (link.text or "")
        if before is None:
            parent.text = lead[:-1]
        else:
            before.tail = lead[:-1]
    elif lead.strip() or tail[:1] != "." or not (before is None or _is_opening_anchor(before)):
        return
    if len(link):
        link[-1].tail = (link[-1].tail or "") + tail[0]
    else:
        link.text = (link.text or "") + tail[0]
    link.tail = tail[1:]


def _is_opening_anchor(node: Element) -> bool:
    parent = node.getparent()
    is_first = parent is not None and node.getprevious() is None and not (parent.text or "").strip()
    return is_first and not words_of(node)
