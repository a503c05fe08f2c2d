from io import BytesIO
from itertools import combinations

import html5lib
import pytest
from lxml import etree
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from workbench.charts.chart import Chart, Fit, Form, Level, Panel, Point, Series, Subject
from workbench.charts.drawing import draw
from workbench.charts.files import inline_svg, rendered
from workbench.charts.lettering import breadth, fitted
from workbench.charts.looks import DARK, LIGHT, look

NAMES = (
    r"$5 or $\frac{6",
    "_hidden_name",
    "<script>alert(1)</script> & co",
    "Война и мир, Οδύσσεια",
    "checkpoint " + "of a very long experiment " * 12 + "step 100",
    "checkpoint " + "of a very long experiment " * 12 + "step 200",
    "W" * 200,
    "bell\x07 #ffffff url(#x)",
)


def chart(form, names=NAMES):
    def series(number, name):
        points = tuple(
            Point(at, 100 + 9 * number + at * at, f"{name} {at}", Subject(at, name, "mtld"))
            for at in range(len(names))
            if form not in (Form.BOXES, Form.BARS) or at == number
        )
        named = form not in (Form.BOXES, Form.BARS)
        return Series(name if named else "", number, points, Fit(1, 100) if form is Form.SCATTER else None)

    panel = Panel("MTLD", tuple(map(series, range(len(names)), names)), levels=(Level("human", 1, 120),))
    return Chart(form, (panel, panel), () if form is Form.SCATTER else names)


@pytest.mark.parametrize("form", Form)
def test_awkward_names_stay_inside_the_figure_and_leave_room_for_the_data(form):
    figure = draw(chart(form)).figure
    FigureCanvasAgg(figure).draw()
    drawn = figure.get_tightbbox()
    assert drawn.x0 >= 0 and drawn.y0 >= 0
    assert drawn.x1 <= figure.get_figwidth() and drawn.y1 <= figure.get_figheight()
    assert sum(axes.get_position().width for axes in figure.axes) > 0.5
    assert not any(figure.legends[0].get_window_extent().overlaps(axes.bbox) for axes in figure.axes)


def test_names_are_text_in_an_svg_file():
    root = etree.fromstring(rendered(chart(Form.DOTS), "svg"))
    texts = ["".join(text.itertext()) for text in root.iter("{*}text")]
    assert all(texts.count(name) == 2 for name in (NAMES[0], NAMES[1], NAMES[3]))  # legend and axis
    assert not list(root.iter("{*}script"))


def test_an_inline_svg_links_each_point_and_keeps_names_as_they_are():
    drawn = chart(Form.LINES)
    svg = inline_svg(drawn, "f", '"><b>', {point.subject: "there" for point in drawn.points()})
    page = html5lib.parseFragment(svg)
    tags = {element.tag.rpartition("}")[2] for element in page.iter()}
    assert not tags & {"script", "b", "style"}
    assert len(page.findall(".//{*}a")) == len(list(drawn.points()))
    assert "bell #ffffff url(#x)" in [text.text for text in page.findall(".//{*}text")]
    assert all(element.get("id", "f-").startswith("f-") for element in page.iter())
    assert not any(": #" in element.get("style", "") for element in page.iter())


def test_png_and_pdf_files_are_what_they_say_and_the_same_each_time():
    drawn = chart(Form.BARS, ("one", "two"))
    assert Image.open(BytesIO(rendered(drawn, "png"))).width == 1800
    assert rendered(drawn, "pdf").startswith(b"%PDF")
    assert all(rendered(drawn, kind) == rendered(drawn, kind) for kind in ("pdf", "svg"))


@pytest.mark.parametrize("form", [Form.DOTS, Form.BARS, Form.LINES])
def test_a_point_is_found_where_it_is_drawn(form):
    figure = Figure((7, 5))
    drawing = draw(chart(form, ("one", "two")), DARK, figure)
    FigureCanvasAgg(figure).draw()
    for mark, point in drawing.marks:
        box = mark.get_window_extent()
        assert drawing.point_at((box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2) == point
    assert drawing.point_at(0, 0) is None


def test_series_differ_without_their_colours():
    for one, other in combinations((look(number, LIGHT) for number in range(22)), 2):
        assert (one.marker, one.fill == LIGHT.paper) != (other.marker, other.fill == LIGHT.paper)


def test_shortened_names_stay_apart():
    names = ["a" * 80 + middle + "a" * 80 for middle in "xy"] + ["戦争と平和" * 9, "short"]
    short = fitted(names, 20)
    assert len(set(short)) == 4 and short[3] == "short"
    assert max(map(breadth, short)) <= 24
