"""Reading and saving the XML elements of either kind of file."""

from lxml import etree

from workbench.formats.office.flow import Element

DC = "{http://purl.org/dc/elements/1.1/}"


def local(node: Element) -> str:
    return str(node.tag).rpartition("}")[2]


def attributes(node: Element) -> dict[str, str]:
    return {str(name): str(setting) for name, setting in node.items()}


def serialised(root: Element) -> bytes:
    return etree.tostring(root, xml_declaration=True, encoding="UTF-8", standalone=True)
