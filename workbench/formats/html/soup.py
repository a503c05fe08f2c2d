"""HTML that is not XML, read as a browser reads it and copied into the tree that XHTML would give."""

import re
from contextlib import suppress
from typing import Any

import html5lib
from lxml import etree

from workbench.errors import CopiaError
from workbench.formats.xml import xml_safe

XHTML = "http://www.w3.org/1999/xhtml"
XML = "http://www.w3.org/XML/1998/namespace"
OPS = "http://www.idpf.org/2007/ops"
DEEPEST = 256  # as libxml2 has it for XML

_NAMESPACES = {"xml": XML, "epub": OPS, "xlink": "http://www.w3.org/1999/xlink"}


class _OpenElements(list[Any]):
    """Stops the parser early, for its time grows with the square of the depth."""

    def append(self, element: Any) -> None:
        if len(self) >= DEEPEST:
            raise CopiaError(f"its elements nest over {DEEPEST} deep; save it again from its program.")
        super().append(element)


def parse_soup(markup: str) -> etree._Element:
    class Builder(html5lib.getTreeBuilder("etree")):  # type: ignore[misc]
        def reset(self) -> None:
            super().reset()
            self.openElements = _OpenElements()

    found = html5lib.HTMLParser(Builder).parse(markup)
    prefixes = {"epub": OPS} if "epub:" in markup else {}
    root = etree.Element(found.tag, nsmap={None: XHTML, **prefixes})  # type: ignore[dict-item]
    _fill(root, found)
    return root


def _fill(copy: etree._Element, found: Any) -> None:
    for key, value in found.attrib.items():
        prefix, colon, local = key.partition(":")
        if "xmlns" not in key and (key.startswith("{") or not colon or prefix in _NAMESPACES):
            with suppress(ValueError):  # a stray quotation mark makes a name that XML cannot hold
                copy.set(f"{{{_NAMESPACES[prefix]}}}{local}" if prefix in _NAMESPACES else key, value)
    copy.text = _sound(found.text)
    for child in found:
        if isinstance(child.tag, str):
            own = _child(copy, child.tag)
            _fill(own, child)
        else:
            own = etree.Comment(re.sub(r"-(?=-|\Z)", "- ", child.text or ""))
            copy.append(own)
        own.tail = _sound(child.tail)


def _child(parent: etree._Element, tag: str) -> etree._Element:
    namespace = tag[1:].partition("}")[0]
    try:
        return etree.SubElement(parent, tag, nsmap={None: namespace})  # type: ignore[dict-item]
    except ValueError:  # such as Word's <o:p>, which a browser shows as it does a span
        return etree.SubElement(parent, f"{{{XHTML}}}span")


def _sound(characters: str | None) -> str | None:
    """A character reference can name what XML cannot hold."""
    return characters and xml_safe(characters)
