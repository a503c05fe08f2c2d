"""Taking measures, so that one that cannot be taken never stops the others."""

from collections.abc import Iterable

from workbench.errors import CopiaError
from workbench.jobs.measuring.catalogue import QUICK, measures_named, plugged_measures
from workbench.jobs.measuring.guarding import guarded
from workbench.jobs.measuring.measure import Measure, Need
from workbench.jobs.measuring.reading import Reading, Settings, signed
from workbench.metrics.figure import Figure
from workbench.metrics.profiles import Profile, frequency_bands, tag_tokens, tag_types
from workbench.metrics.sample import Sample
from workbench.plugins.calling import answer
from workbench.plugins.loading import BUILT_IN
from workbench.progress import Job

PROFILES = {
    "frequency_bands": "Types by frequency",
    "pos_tokens": "Tokens by part of speech",
    "pos_types": "Types by part of speech",
}
_USUAL = Settings()


def measured(
    sample: Sample, keys: Iterable[str] = QUICK, settings: Settings = _USUAL
) -> Job[dict[str, Figure]]:
    """A figure for each measure that `measures_named` finds for the keys."""
    reading, figures = Reading(sample, settings), {}
    plugins = {measure.key: plugin for plugin, measure in plugged_measures()}
    for measure in measures_named(keys):
        figures[measure.key] = yield from _figure(plugins[measure.key], measure, reading)
    return figures


def profiled(
    sample: Sample, keys: Iterable[str] = tuple(PROFILES), settings: Settings = _USUAL
) -> Job[dict[str, Profile]]:
    reading, profiles = Reading(sample, settings), {}
    for key in keys:
        try:
            profiles[key] = yield from _profile(key, reading)
        except CopiaError as error:
            profiles[key] = Profile(missing=str(error))
    return profiles


def _figure(plugin: str, measure: Measure, reading: Reading) -> Job[Figure]:
    sample = reading.sample
    if Need.REFERENCE in measure.needs and sample.reference is None:
        return Figure(None, missing="There is no reference to measure against; give a human translation.")
    if Need.SOURCE in measure.needs and sample.source is None:
        return Figure(
            None, missing="There is no source to measure against; give the text that was translated."
        )
    try:
        figure = yield from answer(plugin, Figure, measure.take, reading)
        return figure if plugin == BUILT_IN else guarded(plugin, figure)
    except CopiaError as error:
        return Figure(None, missing=str(error))


def _profile(key: str, reading: Reading) -> Job[Profile]:
    if key == "frequency_bands":
        words = yield from reading.words()
        return Profile(
            frequency_bands(words.frequencies().tolist()), signed(f"tokens:{reading.settings.tokeniser}")
        )
    count = {"pos_tokens": tag_tokens, "pos_types": tag_types}[key]
    return Profile(count((yield from reading.tags())), reading.tag_signature())
