"""What Writer's styles add up to, and new ones for what a translation needs."""

from collections.abc import Sequence
from copy import deepcopy
from itertools import count

from lxml import etree

from workbench.formats.odt.package import FO, OFFICE, STYLE, TEXT, child
from workbench.formats.office.flow import Element, Look
from workbench.formats.office.locales import Locale
from workbench.formats.office.nodes import attributes, local
from workbench.formats.office.outline import Setting, setting_of

CHARACTERS, LAYOUT = STYLE + "text-properties", STYLE + "paragraph-properties"
_SHOWN = [
    *(FO + name for name in ("color", "background-color", "font-size", "font-variant", "text-transform")),
    *(STYLE + f"text-{name}" for name in ("underline-style", "line-through-style", "position", "outline")),
    STYLE + "font-name",
]
_AS_IF_UNSET = (None, "none", "normal", "transparent", "false", "#000000", "0% 100%", "100%")


class Styles:
    """Those of one part: the file's named styles and the part's automatic ones."""

    def __init__(self, root: Element, shared: Element | None) -> None:
        self._root = root
        named = [] if shared is None else shared.findall(f"{OFFICE}styles/*")
        self._automatic = set(root.findall(f"{OFFICE}automatic-styles/{STYLE}style"))
        self._styles = {
            (style.get(STYLE + "family"), style.get(STYLE + "name")): style
            for style in [*named, *self._automatic]
        }
        self._looks: dict[object, Look | None] = {}
        self._settings: dict[object, Setting] = {}
        self._made: dict[object, str] = {}

    def language(self) -> str:
        stated = self._properties("paragraph", "Standard", CHARACTERS)
        parts = (stated.get(FO + name) for name in ("language", "country"))
        return "-".join(part for part in parts if part and part not in ("none", "zxx"))

    def look(self, paragraph: Element, spans: Sequence[Element]) -> Look | None:
        """None for hidden text."""
        key = tuple(node.get(TEXT + "style-name") for node in (paragraph, *spans))
        if key not in self._looks:
            shown = self._properties("paragraph", key[0], CHARACTERS)
            for name in key[1:]:
                shown |= self._properties("text", name, CHARACTERS)
            italic = shown.get(FO + "font-style") in ("italic", "oblique")
            bold = shown.get(FO + "font-weight") in ("bold", "600", "700", "800", "900")
            rest = frozenset((name, shown[name]) for name in _SHOWN if shown.get(name) not in _AS_IF_UNSET)
            self._looks[key] = None if shown.get(TEXT + "display") == "none" else Look(italic, bold, rest)
        return self._looks[key]

    def setting(self, paragraph: Element) -> Setting:
        name, level = paragraph.get(TEXT + "style-name"), paragraph.get(TEXT + "outline-level", "")
        key = name, level, local(paragraph)
        if key not in self._settings:
            names = [
                style.get(STYLE + "display-name") or style.get(STYLE + "name", "").replace("_20_", " ")
                for style in self._lineage("paragraph", name)
                if style not in self._automatic
            ]
            outline = (int(level[:2]) if level.isdecimal() else 1) if local(paragraph) == "h" else None
            layout = self._properties("paragraph", name, LAYOUT)
            centred, new_page = (
                layout.get(FO + "text-align") == "center",
                layout.get(FO + "break-before") == "page",
            )
            self._settings[key] = setting_of(names, outline, centred, new_page)
        return self._settings[key]

    def emphasis(self, look: Look) -> str:
        """The name of a style that sets italics and bold outright."""
        key = look.italic, look.bold
        if key not in self._made:
            properties = child(self._new(key, "text"), CHARACTERS)
            for name, setting in (("style", look.italic and "italic"), ("weight", look.bold and "bold")):
                for attribute in (
                    f"{FO}font-{name}",
                    f"{STYLE}font-{name}-asian",
                    f"{STYLE}font-{name}-complex",
                ):
                    properties.set(attribute, setting or "normal")
        return self._made[key]

    def variant(self, name: str | None, locale: Locale, page_break: str) -> str:
        """The name of a paragraph style like another, but for its language and its break before."""
        key = name, locale, page_break
        if key not in self._made:
            inherited = self._properties("paragraph", name, LAYOUT)
            style, model = self._new(key, "paragraph"), self._styles.get(("paragraph", name))
            if name and model is not None and model in self._automatic:
                style.extend(map(deepcopy, model))
                name = model.get(STYLE + "parent-style-name")
            if name:
                style.set(STYLE + "parent-style-name", name)
            child(style, LAYOUT, 0).set(FO + "break-before", page_break)
            if locale.right_to_left != inherited.get(STYLE + "writing-mode", "").startswith("rl"):
                set_direction(child(style, LAYOUT), locale, inherited.get(FO + "text-align", "start"))
            tag_language(child(style, CHARACTERS), locale)
        return self._made[key]

    def _new(self, key: object, family: str) -> Element:
        names = (f"Copia{number}" for number in count(len(self._made) + 1))
        self._made[key] = name = next(one for one in names if (family, one) not in self._styles)
        holder = child(self._root, OFFICE + "automatic-styles", -1)
        style = etree.SubElement(holder, STYLE + "style", {STYLE + "name": name, STYLE + "family": family})
        self._styles[family, name] = style
        return style

    def _lineage(self, family: str, name: str | None) -> list[Element]:
        lineage: dict[str, Element] = {}
        while name and (family, name) in self._styles and name not in lineage:
            lineage[name] = self._styles[family, name]
            name = lineage[name].get(STYLE + "parent-style-name")
        return list(lineage.values())

    def _properties(self, family: str, name: str | None, kind: str) -> dict[str, str]:
        default = (
            [self._styles[family, None]] if family == "paragraph" and (family, None) in self._styles else []
        )
        layers = (
            node
            for style in [*default, *reversed(self._lineage(family, name))]
            for node in style.findall(kind)
        )
        return {key: setting for layer in layers for key, setting in attributes(layer).items()}


def tag_language(properties: Element, locale: Locale) -> None:
    properties.attrib.pop(STYLE + "rfc-language-tag", "")
    properties.attrib.pop(FO + "script", "")
    for name, setting in (("language", locale.language), ("country", locale.region or "none")):
        properties.set(FO + name, setting)
        if locale.script != "western":
            properties.set(f"{STYLE}{name}-{locale.script}", setting)


def set_direction(layout: Element, locale: Locale, alignment: str | None) -> None:
    """Writer does not mirror `alignment` when the lines turn, so ragged text is moved to the other margin."""
    if alignment in (("start", "left") if locale.right_to_left else ("end", "right")):
        layout.set(FO + "text-align", "right" if locale.right_to_left else "left")
    layout.set(STYLE + "writing-mode", "rl-tb" if locale.right_to_left else "lr-tb")
