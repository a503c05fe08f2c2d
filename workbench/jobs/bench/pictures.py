"""A figure as pixels of the window's size, with the place of each point."""

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from workbench.charts.chart import Chart
from workbench.charts.drawing import draw, size
from workbench.charts.looks import DARK, LIGHT
from workbench.jobs.bench.pages import Mark, Picture

_DPI = 100


def picture(chart: Chart, caption: str, width: int, height: int, scale: float, dark: bool) -> Picture:
    """Its own shape where that fits. It gives up a fifth of its size at most, and then the window scrolls."""
    across, down = size(chart)
    dpi = max(min(width / across, height / down, 1.3 * _DPI), 0.8 * _DPI)
    figure = Figure(figsize=(across, down), dpi=dpi * scale)
    canvas = FigureCanvasAgg(figure)
    drawing = draw(chart, DARK if dark else LIGHT, figure)
    canvas.draw()  # type: ignore[no-untyped-call]
    columns, rows = canvas.get_width_height(physical=True)
    marks = []
    for artist, point in drawing.marks:
        box = artist.get_window_extent()
        centre = (box.x0 + box.x1) / 2 / scale, (rows - (box.y0 + box.y1) / 2) / scale
        marks.append(
            Mark(centre, (abs(box.width) / scale, abs(box.height) / scale), point.label, point.subject)
        )
    pixels = bytes(canvas.buffer_rgba())  # type: ignore[no-untyped-call]
    return Picture(pixels, columns, rows, scale, caption, tuple(marks))
