"""Figures of diversity: by book, over the shelf, against the source and against quality."""

from collections import defaultdict
from collections.abc import Sequence

from workbench.book.languages import language_name
from workbench.book.structure import REFERENCE, SOURCE
from workbench.charts.chart import Chart, Fit, Form, Level, Panel, Point, Series, Subject
from workbench.charts.looks import HUMAN_LOOK
from workbench.errors import CopiaError
from workbench.jobs.reporting.material import DIVERSITY, Material
from workbench.progress import Job

BY_LENGTH = "TTR and Yule's I fall as a book grows, so they also follow the books' lengths."

_FEWEST_BOOKS = 3  # any two points lie on a line
_QUALITY = ("comet", "bleu", "chrf", "bleurt")  # the first that was measured is drawn


def book_by_book(material: Material) -> Job[tuple[Chart, str]]:
    names = [name for name in material.names if name != SOURCE]
    shelf, series = material.comparison.is_shelf, []
    for row, name in enumerate(names):
        points = yield from _by_book(material, name, "mtld", None if shelf else row)
        series.append(Series(name if shelf else "", material.looks[name], points))
    if shelf:
        titles = tuple(volume.title for volume in material.volumes)
        caption = "Each translation's MTLD in each book; higher is more varied."
        return Chart(Form.DOTS, (Panel("MTLD", tuple(series)),), titles), caption
    levels = yield from human_level(material, "mtld")
    caption = "Each translation's MTLD; higher is more varied."
    if any(point.interval for each in series for point in each.points):
        caption += " Lines through the markers are 95% intervals."
    return Chart(Form.DOTS, (Panel("MTLD", tuple(series), levels=levels),), tuple(names)), caption


def spread(material: Material) -> Job[tuple[Chart, str]]:
    if not material.comparison.is_shelf:
        raise CopiaError("It needs two books or more; name several projects, or a folder of them.")
    names, panels = material.comparison.renderings, []
    for key in DIVERSITY:
        series = []
        for row, name in enumerate(names):
            series.append(Series("", material.looks[name], (yield from _by_book(material, name, key, row))))
        panels.append(Panel(material.measures[key].name, tuple(series)))
    caption = (
        f"A marker for each of {len(material.volumes)} books. A box spans the middle half, with a bar "
        f"at the median and whiskers to the extremes. {BY_LENGTH}"
    )
    return Chart(Form.BOXES, tuple(panels), tuple(names)), caption


def source_against_human(material: Material) -> Job[tuple[Chart, str]]:
    pairs = defaultdict(list)
    for book, volume in enumerate(material.volumes):
        if SOURCE in volume.texts and volume.has_human:
            pairs[volume.source_language, volume.language].append(book)
    if max(map(len, pairs.values()), default=0) < _FEWEST_BOOKS:
        raise CopiaError(
            f"It needs {_FEWEST_BOOKS} books or more in one language pair, each with its source and a human "
            "translation; name several projects, or a folder of them."
        )
    panels = []
    for key in DIVERSITY:
        series, lines = [], []
        for look, (pair, books) in enumerate(pairs.items(), HUMAN_LOOK):
            points = []
            for book in books:
                subject = Subject(book, REFERENCE, key)
                if both := (yield from material.means([subject, Subject(book, SOURCE, key)], [book])):
                    human, source = (material.shown(key, value) for value in both)
                    label = (
                        f"{material.volumes[book].title}: {human} in the {REFERENCE}, {source} in the source"
                    )
                    points.append(Point(both[0], both[1], label, subject))
            fit, said = _regression(points)
            several = len(pairs) > 1
            name = " to ".join(map(language_name, pair)) if several else ""
            series.append(Series(name, look, tuple(points), fit))
            lines += [f"{'–'.join(pair)}: " * several + said] if said else []
        measure = material.measures[key].name
        panels.append(Panel(f"{measure}, source", tuple(series), "\n".join(lines), f"{measure}, {REFERENCE}"))
    caption = (
        "A marker for each book, with the least-squares line, Pearson's r and its two-sided p for each "
        f"language pair of {_FEWEST_BOOKS} books or more. {BY_LENGTH}"
    )
    return Chart(Form.SCATTER, tuple(panels)), caption


def against_quality(material: Material) -> Job[tuple[Chart, str]]:
    comparison = material.comparison
    books = [at for at, volume in enumerate(material.volumes) if volume.aligned and volume.has_human]
    if not books or not comparison.systems:
        raise CopiaError(
            "It needs a system's output aligned with a human translation; give a project with a reference, "
            "or line-parallel files with a human translation among them."
        )
    scores = comparison.scores[comparison.systems[0]]
    quality = next((key for key in _QUALITY if key in scores and scores[key].value is not None), "bleu")
    along, panels = material.measures[quality].name, []
    for key in ("mtld", "yule_i"):
        subjects = [Subject(material.whole, name, key) for name in comparison.systems]
        scored = [Subject(material.whole, name, quality) for name in comparison.systems]
        means = yield from material.means([*subjects, *scored, Subject(None, REFERENCE, key)], books)
        series = []
        for subject, value, score in zip(subjects, means, means[len(subjects) :], strict=False):
            label = (
                f"{material.whose(subject)}: {material.shown(key, value)}, {material.shown(quality, score)}"
            )
            series.append(
                Series(subject.system, material.looks[subject.system], (Point(score, value, label, subject),))
            )
        levels = tuple(Level(REFERENCE, HUMAN_LOOK, value) for value in means[-1:])
        panels.append(Panel(material.measures[key].name, tuple(series), along=along, levels=levels))
    over = f", as means over {len(books)} books" if len(books) > 1 else ""
    caption = (
        f"Each system's diversity against its {along}{over}. The line is the reference's diversity: best is "
        "on the line and far to the right. Errors, such as words left untranslated, also count as diversity."
    )
    return Chart(Form.SCATTER, tuple(panels)), caption


def human_level(material: Material, key: str) -> Job[tuple[Level, ...]]:
    """Of a single book."""
    value = (yield from material.figure(Subject(0, REFERENCE, key))).value
    return () if value is None else (Level(REFERENCE, HUMAN_LOOK, value),)


def _by_book(material: Material, name: str, key: str, row: int | None) -> Job[tuple[Point, ...]]:
    """All in one row, or with none each in its book's."""
    points = []
    for book in range(len(material.volumes)):
        subject = Subject(book, name, key)
        if (value := (yield from material.figure(subject)).value) is not None:
            points.append(material.point(book if row is None else row, value, subject))
    return tuple(points)


def _regression(points: Sequence[Point]) -> tuple[Fit | None, str]:
    from scipy.stats import linregress

    sides = [point.at for point in points], [point.value for point in points]
    if len(points) < _FEWEST_BOOKS or any(len(set(side)) == 1 for side in sides):
        return None, ""
    line = linregress(*sides)
    p = "p < 0.001" if line.pvalue < 0.001 else f"p = {line.pvalue:.3f}"
    return Fit(float(line.slope), float(line.intercept)), f"r = {line.rvalue:.3f}, {p}, n = {len(points)}"
