"""Every figure, and why one cannot be drawn."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from workbench.charts.chart import Chart
from workbench.errors import CopiaError
from workbench.jobs.comparing import Comparison
from workbench.jobs.reporting import diversity, ranking, series
from workbench.jobs.reporting.material import Material
from workbench.progress import Job, Progress

# Each gives a chart and its caption, or raises what it needs.
_MAKERS: dict[str, tuple[str, Callable[[Material], Job[tuple[Chart, str]]]]] = {
    "books": ("MTLD book by book", diversity.book_by_book),
    "spread": ("The spread of diversity over books", diversity.spread),
    "source": ("Source against human translation", diversity.source_against_human),
    "quality": ("Diversity against quality", diversity.against_quality),
    "ranks": ("Diversity by rank", ranking.by_rank),
    "extremes": ("Highest, lowest and tailored rank", ranking.extremes),
    "pos-tokens": ("Tokens by part of speech", series.tag_tokens),
    "pos-types": ("Types by part of speech", series.tag_types),
    "bands": ("Types by frequency band", series.bands),
}
FIGURES = {key: title for key, (title, _) in _MAKERS.items()}


@dataclass(frozen=True, slots=True)
class Plate:
    """A figure with its words. It has either a chart and a caption, or `needs`."""

    key: str
    title: str
    chart: Chart | None
    caption: str = ""
    needs: str = ""


def figures_named(names: Iterable[str]) -> list[str]:
    keys = list(dict.fromkeys(name.strip().lower().replace("_", "-") for name in names))
    for key in keys:
        if key not in FIGURES:
            raise CopiaError(f"There is no figure called {key!r}; choose from {', '.join(FIGURES)}.")
    return keys


def figures(compared: Comparison | Material, keys: Iterable[str] = tuple(FIGURES)) -> Job[list[Plate]]:
    """Keep a `Material` to ask for figures one at a time, and for what is `behind` their points."""
    material = compared if isinstance(compared, Material) else Material(compared)
    plates = []
    for key in figures_named(keys):
        title, make = _MAKERS[key]
        yield Progress(title)
        try:
            chart, caption = yield from make(material)
        except CopiaError as error:
            plates.append(Plate(key, title, None, needs=str(error)))
            continue
        if any(chart.points()):
            plates.append(Plate(key, title, chart, caption))
        else:
            plates.append(Plate(key, title, None, needs="It needs longer texts, in which words recur."))
    return plates
