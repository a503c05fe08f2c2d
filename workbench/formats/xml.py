"""Parsing XML that anyone may have written."""

import re

from lxml import etree

from workbench.errors import CopiaError

_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_LIMITS = {
    "Excessive depth": "its elements nest over 256 deep",
    "amplification": "its entities expand out of all proportion",
}


def parse_xml(data: bytes, part: str = "it", *, recover: bool = False) -> etree._Element:
    """No DTD is loaded and no external entity resolved. libxml2 bounds nesting and entity expansion."""
    parser = etree.XMLParser(resolve_entities="internal", no_network=True, load_dtd=False, recover=recover)  # type: ignore[arg-type]
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        cause = next(
            (said for sign, said in _LIMITS.items() if sign in error.msg), " ".join(error.msg.split())
        )
        raise CopiaError(f"{part} is not sound XML ({cause}); save it again from its program.") from error
    if root is None:
        raise CopiaError(f"{part} is not XML; save it again from its program.")
    return root


def xml_safe(characters: str) -> str:
    """With a space for each character that XML cannot hold."""
    return _FORBIDDEN.sub(" ", characters)
