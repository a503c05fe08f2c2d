"""Every measure, in the order of a table's columns."""

from collections.abc import Iterable

from workbench.errors import CopiaError
from workbench.jobs.measuring import grammar, lexical, perplexity, quality, spelling, synonyms
from workbench.jobs.measuring.measure import Family, Measure
from workbench.plugins.loading import installed

QUICK = tuple(measure.key for measure in lexical.MEASURES)  # They need nothing but the text.
_BUILT_IN = (
    *lexical.MEASURES,
    *grammar.MEASURES,
    *synonyms.MEASURES,
    *perplexity.MEASURES,
    *quality.MEASURES,
    *spelling.MEASURES,
)


def plugged_measures() -> dict[str, list[Measure]]:
    """By plugin."""
    return installed().parts("copia_measures", Measure, ["all", *Family, *(each.key for each in _BUILT_IN)])


def all_measures() -> list[Measure]:
    measures = [*_BUILT_IN, *(each for added in plugged_measures().values() for each in added)]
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
