"""Drawing a chart. No pyplot and no global state, so any thread may draw."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, hypot
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle
from matplotlib.text import Text
from matplotlib.ticker import MaxNLocator, ScalarFormatter

from workbench.charts.chart import Chart, Form, Level, Panel, Point, Series
from workbench.charts.lettering import breadth, families, fitted, printable
from workbench.charts.looks import LIGHT, Look, Theme, look

WIDTH = 9.0  # inches

_SIZE = 9  # of type, in points
_LETTER = 0.075  # inches, on average
_ROWS = (Form.DOTS, Form.BOXES, Form.BARS)
_REACH = 7  # points from a marker's centre that still count as on it
_MOST_TICKS = 24


@dataclass(frozen=True, slots=True)
class Drawing:
    figure: Figure
    marks: tuple[tuple[Artist, Point], ...]

    def point_at(self, x: float, y: float) -> Point | None:
        """The point under a position in the figure's pixels, as a matplotlib mouse event gives it."""
        found, reach = None, _REACH * self.figure.dpi / 72
        for mark, point in self.marks:
            box = mark.get_window_extent()
            away = hypot((box.x0 + box.x1) / 2 - x, (box.y0 + box.y1) / 2 - y)
            if isinstance(mark, Rectangle) and box.contains(x, y):
                return point
            if away <= reach:
                found, reach = point, away
        return found


def size(chart: Chart) -> tuple[float, float]:
    """In inches. A chart of many rows is tall, and a window should scroll it."""
    legends = max(_legend_height(names) for names in _legends(chart))
    if chart.form in _ROWS:
        abreast = max(len(panel.series) for panel in chart.panels) if chart.form is Form.DOTS else 1
        named = any(series.name for panel in chart.panels for series in panel.series)
        row = max(0.36, 0.1 * abreast + 0.1) if named else 0.36
        return WIDTH, 1.0 + max(row * len(chart.categories), 1.2) + legends
    slanted = 0.045 * max(map(breadth, fitted(chart.categories, 20)), default=0)
    return WIDTH, 3.4 + slanted + legends


def draw(chart: Chart, theme: Theme = LIGHT, figure: Figure | None = None) -> Drawing:
    """On a new figure of the chart's own size, or in place of what a window's figure shows."""
    figure = figure or Figure(figsize=size(chart))
    figure.clear()
    figure.set_layout_engine("constrained")
    figure.set_facecolor(theme.paper)
    panels = figure.subplots(1, len(chart.panels), sharey=chart.form in _ROWS, squeeze=False)[0]
    marks: list[tuple[Artist, Point]] = []
    for axes, panel in zip(panels, chart.panels, strict=True):
        _frame(axes, chart, panel, theme)
        for level in panel.levels:
            rule = axes.axvline if chart.form in _ROWS else axes.axhline
            rule(level.value, **_line(look(level.look, theme)))
        for place, series in enumerate(panel.series):
            spread = 0.7 / len(panel.series) if series.name and chart.form is Form.DOTS else 0
            shift = (place - (len(panel.series) - 1) / 2) * spread
            marks += _plot(axes, chart.form, series, shift, theme)
    _add_legends(figure, list(panels), chart, theme)
    texts = figure.findobj(Text)
    faces = families("".join(text.get_text() for text in texts))
    for text in texts:
        text.set(parse_math=False, usetex=False, fontfamily=faces, color=theme.ink, fontsize=_SIZE)
    return Drawing(figure, tuple(marks))


def _frame(axes: Axes, chart: Chart, panel: Panel, theme: Theme) -> None:
    in_rows, count = chart.form in _ROWS, len(chart.categories)
    values, along = (axes.xaxis, axes.yaxis) if in_rows else (axes.yaxis, axes.xaxis)
    axes.set_facecolor(theme.paper)
    axes.set_axisbelow(True)
    axes.set_title("\n".join(map(printable, panel.title.split("\n"))))
    axes.tick_params(colors=theme.ink, labelsize=_SIZE, length=0, pad=4)
    for side, spine in axes.spines.items():
        spine.set(visible=side in ("left", "bottom"), color=theme.ink, linewidth=0.6)
    values.set_major_formatter(ScalarFormatter(useOffset=False, useMathText=False))
    values.set_label_text(printable(panel.measure))
    bins = max(12 // len(chart.panels) - 1, 2) if in_rows else 6
    values.set_major_locator(MaxNLocator(bins, steps=[1, 2, 5, 10], integer=chart.form is Form.BARS))
    values.grid(color=theme.rule, linewidth=0.6)
    along.set_label_text(printable(panel.along))
    axes.margins(0.08)
    if in_rows:
        axes.set_yticks(range(count), fitted(chart.categories, 26))
        axes.set_ylim(count - 0.5, -0.5)
        if chart.form is Form.DOTS:
            for row in range(1, count):
                axes.axhline(row - 0.5, color=theme.rule, linewidth=0.6)
    elif chart.form is Form.LINES:
        _name_the_foot(axes, chart)
    else:
        along.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
        along.grid(color=theme.rule, linewidth=0.6)


def _name_the_foot(axes: Axes, chart: Chart) -> None:
    room = WIDTH / len(chart.panels) - 0.8
    names = fitted(chart.categories, 20, 2 if len(chart.categories) * 0.45 < room else 1)
    widest = (max(map(breadth, names)) + 1) * _LETTER
    slanted = widest * len(names) > room and widest > 3 * _LETTER
    step = ceil(len(names) / min(room / (0.2 if slanted else widest), _MOST_TICKS))
    slant: dict[str, Any] = {"rotation": 40, "ha": "right", "rotation_mode": "anchor"} if slanted else {}
    axes.set_xticks(range(0, len(names), step), names[::step], **slant)
    axes.set_xlim(-0.4, len(names) - 0.6)


def _line(style: Look) -> dict[str, Any]:
    return {"color": style.colour, "linewidth": 1.3, "linestyle": (0, style.dashes) if style.dashes else "-"}


def _marker(style: Look) -> dict[str, Any]:
    return {
        "marker": style.marker,
        "markersize": 8.5 if style.marker in "*XP" else 6,  # their shapes are lost when small
        "markerfacecolor": style.fill,
        "markeredgecolor": style.colour,
    }


def _plot(axes: Axes, form: Form, series: Series, shift: float, theme: Theme) -> list[tuple[Artist, Point]]:
    style, points = look(series.look, theme), series.points
    if form is Form.BARS:
        fill = theme.paper if style.hatch else style.colour
        places, values = [point.at for point in points], [point.value for point in points]
        bars = axes.barh(places, values, 0.66, color=fill, edgecolor=style.colour, hatch=style.hatch)
        axes.bar_label(bars, [f"{value:,.0f}" for value in values], padding=3)
        axes.margins(x=0.45)
        return list(zip(bars, points, strict=True))
    if form is Form.BOXES and points:
        _box(axes, points, style, theme)
    elif form is Form.LINES and points:
        # A category with no value breaks the line.
        heights = {int(point.at): point.value for point in points}
        span = range(min(heights), max(heights) + 1)
        axes.plot(span, [heights.get(at, np.nan) for at in span], **_line(style))
    if series.fit:
        ends = np.array([min(point.at for point in points), max(point.at for point in points)])
        axes.plot(ends, series.fit.intercept + series.fit.slope * ends, **_line(style))
    marks: list[tuple[Artist, Point]] = []
    for number, point in enumerate(points):
        at = point.at + shift + ((number % 5 - 2) * 0.07 if form is Form.BOXES else 0)
        if point.interval:
            whisker = axes.hlines if form in _ROWS else axes.vlines
            whisker(at, *point.interval, color=style.colour, linewidth=1)
        place = (point.value, at) if form in _ROWS else (at, point.value)
        marks.append((axes.plot(*place, linestyle="", zorder=3, **_marker(style))[0], point))
    return marks


def _box(axes: Axes, points: Sequence[Point], style: Look, theme: Theme) -> None:
    row = points[0].at
    least, lower, middle, upper, most = np.percentile([point.value for point in points], [0, 25, 50, 75, 100])
    axes.hlines([row, row], [least, upper], [lower, most], color=style.colour, linewidth=1)
    axes.add_patch(Rectangle((lower, row - 0.33), upper - lower, 0.66, fill=False, edgecolor=style.colour))
    axes.vlines(middle, row - 0.33, row + 0.33, color=theme.ink, linewidth=1.8)


def _entries(panel: Panel) -> list[Series | Level]:
    entries: list[Series | Level] = [*panel.series, *panel.levels]
    return [entry for entry in entries if entry.name]


def _legends(chart: Chart) -> list[list[str]]:
    """The names in the one legend, or in each panel's where they differ."""
    each = [[entry.name for entry in _entries(panel)] for panel in chart.panels]
    return each if _apart(chart) else [list(dict.fromkeys(name for names in each for name in names))]


def _apart(chart: Chart) -> bool:
    named = [{series.name for series in panel.series if series.name} for panel in chart.panels]
    return len(named) > 1 and all(named) and not set.intersection(*named)


def _columns(names: Sequence[str], room: float) -> int:
    widest = max(map(breadth, fitted(names, 28))) * _LETTER * 1.15 + 0.7
    most = max(int(room / widest), 1)
    return ceil(len(names) / ceil(len(names) / most))


def _legend_height(names: Sequence[str]) -> float:
    if not names:
        return 0
    row = 0.36 if any("\n" in name for name in fitted(names, 28)) else 0.21
    return 0.15 + row * ceil(len(names) / _columns(names, WIDTH))


def _add_legends(figure: Figure, panels: Sequence[Axes], chart: Chart, theme: Theme) -> None:
    apart = _apart(chart)
    for axes, panel, names in zip(panels, chart.panels, _legends(chart), strict=False):
        if not names:
            continue
        entries = {
            entry.name: entry for each in ([panel] if apart else chart.panels) for entry in _entries(each)
        }
        options: dict[str, Any] = {
            "handles": [_sample(entries[name], chart.form, theme) for name in names],
            "labels": ["-"] * len(names),  # matplotlib would leave out a name that begins with "_"
            "ncols": _columns(names, WIDTH / len(panels) - 0.5 if apart else WIDTH),
            "frameon": False,
            "fontsize": _SIZE,
            "handlelength": 3,
            "columnspacing": 1.2,
        }
        if apart:
            legend = axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), **options)
        else:
            legend = figure.legend(loc="outside upper center", **options)
        for text, name in zip(legend.get_texts(), fitted(names, 28), strict=True):
            text.set_text(name)


def _sample(entry: Series | Level, form: Form, theme: Theme) -> Line2D:
    style = look(entry.look, theme)
    if isinstance(entry, Level):
        return Line2D([], [], **_line(style))
    line = _line(style) if form is Form.LINES or entry.fit else {"linestyle": ""}
    return Line2D([], [], **line, **_marker(style))
