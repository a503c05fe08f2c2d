"""Accepting tracked changes, as Word's Accept All does."""

from lxml import etree

from workbench.formats.docx.package import W, detach
from workbench.formats.office.flow import Element

_GONE = (W + "del", W + "moveFrom")
_RANGES = [W + name + edge for name in ("bookmark", "commentRange", "perm") for edge in ("Start", "End")]
_RECORDS = [
    *(
        W + name + "Change"
        for name in ("rPr", "pPr", "sectPr", "tblPr", "tblPrEx", "tblGrid", "trPr", "tcPr")
    ),
    *(W + name + edge for name in ("moveFromRange", "moveToRange") for edge in ("Start", "End")),
    W + "numberingChange",
    W + "cellIns",
]


def accept_changes(root: Element) -> None:
    etree.strip_elements(root, *_RECORDS, with_tail=False)
    joined = []
    for change in list(root.iter(*_GONE, W + "cellDel")):
        parent = change.getparent()
        owner = None if parent is None else parent.getparent()
        if parent is None or owner is None:
            continue
        if parent.tag in (W + "trPr", W + "tcPr"):
            _remove_from_table(owner)
        elif parent.tag == W + "rPr":
            joined += list(owner.iterancestors(W + "p"))[:1] if owner.tag == W + "pPr" else []
        else:
            _rescue_anchors(change, change)
        detach(change)
    etree.strip_tags(root, W + "ins", W + "moveTo")
    _join(list(dict.fromkeys(joined)))


def _rescue_anchors(deleted: Element, place: Element) -> None:
    """A range may have its other end in text that stays."""
    for anchor in list(deleted.iter(*_RANGES)):
        place.addprevious(anchor)
    for reference in list(deleted.iter(W + "commentReference")) if deleted.tag in _GONE else ():
        run = place.makeelement(W + "r")
        run.append(reference)
        place.addprevious(run)


def _remove_from_table(part: Element) -> None:
    table = next(part.iterancestors(W + "tbl"), None)
    if table is not None:
        _rescue_anchors(part, table)
        detach(part)
        if table.find(f".//{W}tc") is None:
            detach(table)


def _join(paragraphs: list[Element]) -> None:
    """A paragraph whose mark is deleted runs on into the next. Going backwards moves each run once."""
    for paragraph in reversed(paragraphs):
        following = next(paragraph.itersiblings(W + "p", W + "tbl", W + "sdt"), None)
        if following is None or following.tag != W + "p":
            continue
        start = int(following.find(W + "pPr") is not None)
        following[start:start] = [child for child in paragraph if child.tag != W + "pPr"]
        detach(paragraph)
