"""Setting Word's properties in the order that its schema demands, and its language tags."""

from workbench.formats.docx.package import VAL, W, detach
from workbench.formats.office.flow import Element
from workbench.formats.office.locales import Locale
from workbench.formats.office.nodes import local

_ORDER = {
    "rPr": """rStyle rFonts b bCs i iCs caps smallCaps strike dstrike outline shadow emboss imprint noProof
        snapToGrid vanish webHidden color spacing w kern position sz szCs highlight u effect bdr shd fitText
        vertAlign rtl cs em lang eastAsianLayout specVanish oMath""",
    "pPr": """pStyle keepNext keepLines pageBreakBefore framePr widowControl numPr suppressLineNumbers pBdr
        shd tabs suppressAutoHyphens kinsoku wordWrap overflowPunct topLinePunct autoSpaceDE autoSpaceDN bidi
        adjustRightInd snapToGrid spacing ind contextualSpacing mirrorIndents suppressOverlap jc textDirection
        textAlignment textboxTightWrap outlineLvl divId cnfStyle rPr sectPr""",
    "numPr": "ilvl numId",
}
_RANKS = {parent: {name: rank for rank, name in enumerate(names.split())} for parent, names in _ORDER.items()}
_SCRIPTS = {"western": "val", "asian": "eastAsia", "complex": "bidi"}


def put(parent: Element, *path: str, setting: str | None = None) -> Element:
    """The element at the end of a path, made if need be: in its rank among properties, else first."""
    for name in path:
        node = parent.find(W + name)
        if node is None:
            ranks = _RANKS.get(local(parent), {})
            earlier = [
                index
                for index, child in enumerate(parent if ranks else ())
                if ranks.get(local(child), len(ranks)) < ranks[name]
            ]
            node = parent.makeelement(W + name)
            parent.insert(max(earlier, default=-1) + 1, node)
        parent = node
    if setting is not None:
        parent.set(VAL, setting)
    return parent


def tag_language(lang: Element, locale: Locale) -> None:
    for attribute in ("val", _SCRIPTS[locale.script]):
        lang.set(W + attribute, locale.tag)


def set_direction(paragraph: Element, locale: Locale) -> None:
    put(paragraph, "pPr", "bidi", setting=str(int(locale.right_to_left)))
    for run in paragraph.iter(W + "r"):
        if locale.right_to_left and run.find(W + "t") is not None:
            put(run, "rPr", "rtl", setting="1")
        elif (flag := run.find(f"{W}rPr/{W}rtl")) is not None:
            detach(flag)
