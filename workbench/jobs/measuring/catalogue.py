"""Every measure, in the order of a table's columns."""

from collections.abc import Iterable

from workbench.errors import CopiaError
from workbench.jobs.measuring import lexical, quality
from workbench.jobs.measuring.measure import Family, Measure

QUICK = tuple(measure.key for measure in lexical.MEASURES)  # They need nothing but the text.


def all_measures() -> list[Measure]:
    measures = [*lexical.MEASURES, *quality.MEASURES]
    return sorted(measures, key=lambda measure: list(Family).index(measure.family))


def measures_named(names: Iterable[str]) -> list[Measure]:
    """Each name is a key, a family or `all`, in any case."""
    measures, chosen = all_measures(), dict[str, Measure]()
    for name in names:
        wanted = name.strip().lower().replace("-", "_")
        found = [each for each in measures if wanted in (each.key, each.family, "all")]
        if not found:
            keys = ", ".join(each.key for each in measures)
            raise CopiaError(f"There is no measure called {name}; choose from {keys}.")
        chosen |= {each.key: each for each in found}
    return list(chosen.values())
