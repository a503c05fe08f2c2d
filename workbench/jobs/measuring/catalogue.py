"""Every measure, in the order of a table's columns."""

from collections.abc import Iterable, Iterator

from workbench.errors import CopiaError
from workbench.jobs.measuring import grammar, lexical, perplexity, quality, spelling, synonyms
from workbench.jobs.measuring.measure import Family, Measure
from workbench.plugins import hookimpl
from workbench.plugins.loading import installed

QUICK = tuple(measure.key for measure in lexical.MEASURES)  # They need nothing but the text.


@hookimpl
def copia_measures() -> list[Measure]:
    families = lexical, grammar, synonyms, perplexity, quality, spelling
    return [measure for family in families for measure in family.MEASURES]


def plugged_measures() -> Iterator[tuple[str, Measure]]:
    """Each with its plugin's name."""
    return installed().each("copia_measures", Measure, ["all", *Family], built_in=copia_measures)


def all_measures() -> list[Measure]:
    measures = (measure for _, measure in plugged_measures())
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
