"""A chart as PNG, SVG or PDF, and as an element of a page."""

import re
import warnings
from collections.abc import Mapping
from io import BytesIO
from threading import Lock

import matplotlib
from lxml import etree
from matplotlib.figure import Figure

from workbench.charts.chart import Chart, Subject
from workbench.charts.drawing import draw
from workbench.charts.lettering import printable
from workbench.charts.looks import DARK, LIGHT, Theme

# Without dates, the same chart gives the same bytes.
_METADATA: dict[str, dict[str, str | None]] = {
    "png": {},
    "svg": {"Date": None},
    "pdf": {"CreationDate": None},
}
_SAVING = Lock()  # the settings of saving are matplotlib's global ones
_XLINK = "{http://www.w3.org/1999/xlink}href"


def rendered(chart: Chart, kind: str) -> bytes:
    """`kind` is png, svg or pdf. In the last two, text can be searched and edited."""
    return _saved(draw(chart).figure, kind)


def inline_svg(chart: Chart, name: str, description: str, links: Mapping[Subject, str]) -> str:
    """Its ids begin with `name`, and its colours are `variables`. `links` are ids elsewhere in the page."""
    drawing = draw(chart)
    for number, (mark, _) in enumerate(drawing.marks):
        mark.set_gid(f"point{number}")
    root = etree.fromstring(_saved(drawing.figure, "svg"))
    # A style sheet inside an SVG would apply to the whole page.
    etree.strip_elements(root, "{*}metadata", "{*}style", etree.Comment)
    names = dict(zip(_colours(LIGHT), range(len(_colours(LIGHT))), strict=True))
    points = {f"point{number}": point for number, (_, point) in enumerate(drawing.marks)}
    for element in list(root.iter()):
        element.tag = etree.QName(element).localname
        if shape := str(element.attrib.pop(_XLINK, "")):
            element.set("href", f"#{name}-{shape[1:]}")
        for colour in ("fill", "stroke"):
            if given := str(element.attrib.pop(colour, "")):
                element.set("style", f"{colour}: {given}; {element.get('style', '')}")
        for key in ("style", "clip-path"):
            if value := element.get(key):
                value = value.replace("url(#", f"url(#{name}-")
                value = re.sub("#[0-9a-f]{6}\\b", lambda found: _variable(found[0], names), value)
                element.set(key, value + ", sans-serif" if value.endswith("'") else value)
        if own := element.get("id"):
            element.set("id", f"{name}-{own}")
        if own and (point := points.get(own)):
            etree.SubElement(element, "title").text = printable(point.label)
            if target := links.get(point.subject):
                element.tag = "a"
                element.set("href", f"#{target}")
    etree.cleanup_namespaces(root)
    del root.attrib["width"], root.attrib["height"]
    root.attrib.update({"role": "group", "aria-label": printable(description)})
    return etree.tostring(root, encoding="unicode")


def variables(dark: bool) -> str:
    """The CSS declarations that colour an inline SVG."""
    return " ".join(f"--chart{at}: {colour};" for at, colour in enumerate(_colours(DARK if dark else LIGHT)))


def _colours(theme: Theme) -> tuple[str, ...]:
    return theme.paper, theme.ink, theme.rule, *theme.colours


def _variable(colour: str, names: dict[str, int]) -> str:
    return f"var(--chart{names[colour]})" if colour in names else colour


def _saved(figure: Figure, kind: str) -> bytes:
    file = BytesIO()
    settings = matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "copia", "pdf.fonttype": 42})
    with _SAVING, settings, warnings.catch_warnings():
        if kind == "svg":  # its reader's fonts draw the letters
            warnings.filterwarnings("ignore", "Glyph .* missing from font")
        figure.savefig(file, format=kind, dpi=200, metadata=_METADATA[kind])
    return file.getvalue()
