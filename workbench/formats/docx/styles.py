"""What Word's styles and direct formatting add up to."""

from lxml import etree

from workbench.formats.docx.package import VAL, W, is_on, value
from workbench.formats.office.flow import Element, Look
from workbench.formats.office.nodes import local
from workbench.formats.office.outline import Setting, setting_of

_TOGGLES = {
    "b",
    "i",
    "caps",
    "smallCaps",
    "strike",
    "dstrike",
    "outline",
    "shadow",
    "emboss",
    "imprint",
    "vanish",
}
_VALUES = {"u", "color", "sz", "highlight", "vertAlign", "position", "em", "rFonts", "shd"}
_ATTRIBUTES = {"rFonts": ("asciiTheme", "ascii"), "shd": ("fill",)}
_AS_IF_UNSET = ("none", "auto", "baseline", "0", "000000", "FFFFFF")

_Properties = dict[str, str | bool]


def _stated(properties: Element | None) -> _Properties:
    stated: _Properties = {}
    for node in () if properties is None else properties.iterchildren(etree.Element):
        name = local(node)
        if name in _TOGGLES:
            stated[name] = is_on(node.get(VAL, ""))
        elif name in _VALUES:
            for attribute in _ATTRIBUTES.get(name, ("val",)):
                if setting := node.get(W + attribute):
                    stated[name] = setting not in _AS_IF_UNSET and setting
                    break
    return stated


class Styles:
    def __init__(self, root: Element | None) -> None:
        styles = [] if root is None else root.findall(W + "style")
        self._styles = {style.get(W + "styleId", ""): style for style in styles}
        usual = (s for s in styles if s.get(W + "type") == "paragraph" and is_on(s.get(W + "default")))
        self._usual = next((style.get(W + "styleId", "") for style in usual), "")
        self._defaults = None if root is None else root.find(f"{W}docDefaults/{W}rPrDefault/{W}rPr")
        self._looks: dict[object, Look | None] = {}
        self._settings: dict[object, Setting] = {}

    def of(self, paragraph: Element) -> str:
        return value(paragraph.find(W + "pPr"), "pStyle") or self._usual

    def language(self) -> str:
        layers = [*(style.find(W + "rPr") for style in self._lineage(self._usual)), self._defaults]
        return next(filter(None, (value(layer, "lang") for layer in layers)), "")

    def look(self, paragraph_style: str, run: Element) -> Look | None:
        """None for hidden text."""
        properties = run.find(W + "rPr")
        direct, character_style = _stated(properties), value(properties, "rStyle") or ""
        key = paragraph_style, character_style, *direct.items()
        if key not in self._looks:
            shown = self._styled(paragraph_style, character_style) | direct
            italic, bold, hidden = (bool(shown.pop(name, False)) for name in ("i", "b", "vanish"))
            rest = frozenset(item for item in shown.items() if item[1])
            self._looks[key] = None if hidden else Look(italic, bold, rest)
        return self._looks[key]

    def setting(self, paragraph: Element) -> Setting:
        name, own = self.of(paragraph), paragraph.find(W + "pPr")
        asked = ("outlineLvl", "jc", "pageBreakBefore")
        key = name, *(value(own, one) for one in asked)
        if key not in self._settings:
            lineage = self._lineage(name)
            layers = [own, *(style.find(W + "pPr") for style in lineage)]
            outline, alignment, new_page = (
                next((found for layer in layers if (found := value(layer, one)) is not None), None)
                for one in asked
            )
            level = (int(outline) + 1) % 10 if outline and outline in "0123456789" else None
            names = [value(style, "name") or "" for style in lineage] or [name]
            self._settings[key] = setting_of(names, level, alignment == "center", is_on(new_page))
        return self._settings[key]

    def _lineage(self, name: str) -> list[Element]:
        """A style and then its ancestors."""
        lineage: dict[str, Element] = {}
        while name in self._styles and name not in lineage:
            lineage[name] = self._styles[name]
            name = value(lineage[name], "basedOn") or ""
        return list(lineage.values())

    def _styled(self, paragraph_style: str, character_style: str) -> _Properties:
        """A character style's italics turn a paragraph style's off again, and so for every toggle."""
        outer, inner = (
            {
                name: setting
                for style in reversed(self._lineage(one))
                for name, setting in _stated(style.find(W + "rPr")).items()
            }
            for one in (paragraph_style, character_style)
        )
        toggled = {name: outer.get(name, False) != inner[name] for name in inner.keys() & _TOGGLES}
        return _stated(self._defaults) | outer | inner | toggled
