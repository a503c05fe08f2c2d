"""The report as one HTML page, with no script and nothing to fetch."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import jinja2
import regex
from markupsafe import Markup

from workbench import __version__
from workbench.book.languages import language_name
from workbench.charts.chart import Subject
from workbench.jobs.comparing import tables
from workbench.jobs.measuring import Settings
from workbench.jobs.reporting.examples import examples
from workbench.jobs.reporting.gallery import FIGURES, Plate
from workbench.jobs.reporting.material import Material
from workbench.jobs.reporting.sheets import Appendix, linked, study_sheets
from workbench.jobs.reporting.vocabulary import words_views
from workbench.jobs.study import study_results
from workbench.paths import RESOURCES, cache_folder, data_folder
from workbench.progress import Job, Progress

_UNFIT = regex.compile(r"[[\p{Cc}\p{Cs}]--[\t\n\r]]", regex.V1)  # for HTML, or for UTF-8


@dataclass(frozen=True, slots=True)
class Contents:
    figures: tuple[str, ...] = tuple(FIGURES)
    examples: tuple[int, ...] = ()  # line numbers or segment ids; with none, they are chosen by rule
    words: tuple[str, ...] = ()  # source words whose translations are counted; likewise
    title: str = ""


def page(material: Material, plates: Sequence[Plate], contents: Contents) -> Job[str]:
    from workbench.charts.files import variables

    comparison, appendix = material.comparison, Appendix(material)
    sheets, drawn = {}, {}
    for table in tables(comparison):
        yield Progress("Finding the sentences behind the numbers")
        sheets[table.key] = yield from linked(table, appendix)
    for done, plate in enumerate(plates):
        yield Progress("Drawing", done, len(plates), "figures")
        drawn[plate.key] = yield from _drawn(plate, appendix)
    studies = [
        (volume.title, number, results, study_sheets(results, languages, appendix))
        for volume in material.volumes
        for languages in [(volume.source_language, volume.language)]
        for number, results in enumerate(study_results(volume.project) if volume.project else (), 1)
    ]
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(RESOURCES / "report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["without_folders"] = partial(_without_folders, comparison.plan.settings)
    first = material.volumes[0].title
    html = environment.get_template("report.html").render(
        title=contents.title or (f"{len(material.volumes)} books" if comparison.is_shelf else first),
        languages=_languages(material),
        comparison=comparison,
        origins=[sheets.pop(key) for key in ("signatures", "provenance") if key in sheets],
        sheets=sheets,
        plates=plates,
        drawn=drawn,
        examples=examples(comparison, contents.examples),
        words=(yield from words_views(appendix, contents.words)),
        studies=studies,
        appendix=appendix.entries,
        light=variables(dark=False),
        dark=variables(dark=True),
        version=__version__,
    )
    return _UNFIT.sub("\ufffd", html)


def _without_folders(settings: Settings, note: str) -> str:
    """A note on what is missing says where Copia looked, and a report is passed on."""
    places = (
        settings.dictionary,
        settings.pipelines,
        settings.language_models,
        data_folder(),
        cache_folder(),
    )
    above = {str(place.parent) for place in places if place and place.parent.name}
    for folder in sorted(above, key=len, reverse=True):
        note = note.replace(folder + os.sep, "…" + os.sep)
    return note


def _drawn(plate: Plate, appendix: Appendix) -> Job[Markup | None]:
    from workbench.charts.files import inline_svg

    if plate.chart is None:
        return None
    links: dict[Subject, str] = {}
    for point in plate.chart.points():
        links[point.subject] = yield from appendix.link(point.subject)
    return Markup(inline_svg(plate.chart, plate.key, plate.title, links))


def _languages(material: Material) -> str:
    pairs = dict.fromkeys((volume.source_language, volume.language) for volume in material.volumes)
    return ", ".join(" to ".join(map(language_name, filter(None, pair))) for pair in pairs)
