"""Aranberri and Pascual's figures: parts of speech and frequency bands across a series of systems."""

from collections.abc import Sequence
from statistics import fmean

from workbench.book.structure import REFERENCE, SOURCE
from workbench.charts.chart import Chart, Form, Level, Panel, Point, Series, Subject
from workbench.charts.looks import HUMAN_LOOK, SOURCE_LOOK
from workbench.errors import CopiaError
from workbench.jobs.measuring import Profile
from workbench.jobs.reporting.material import Material
from workbench.metrics.profiles import BANDS
from workbench.progress import Job

_CLASSES = {
    "Content words": ("NOUN", "PROPN", "VERB", "ADJ", "ADV"),
    "Function words": ("DET", "PRON", "ADP", "AUX", "CCONJ", "SCONJ"),
}
_GLOSSARY = (
    "Left: nouns, proper nouns, verbs, adjectives and adverbs. Right: determiners, pronouns, prepositions, "
    "auxiliaries, and coordinating and subordinating conjunctions."
)


def tag_tokens(material: Material) -> Job[tuple[Chart, str]]:
    return _by_tag(material, "pos_tokens", "tokens")


def tag_types(material: Material) -> Job[tuple[Chart, str]]:
    return _by_tag(material, "pos_types", "types")


def bands(material: Material) -> Job[tuple[Chart, str]]:
    names = [name for name in material.comparison.renderings if name != SOURCE]
    profiles = yield from _profiles(material, names, "frequency_bands")
    panels = []
    for band in BANDS:
        series = []
        for row, name in enumerate(names):
            subject = Subject(material.whole, name, "frequency_bands", band)
            count = fmean(each.counts[band] for each in profiles[name])
            point = Point(
                row, count, f"{material.whose(subject)}: {count:,.0f} types seen {band} times", subject
            )
            series.append(Series("", material.looks[name], (point,)))
        if any(each.points[0].value for each in series):
            panels.append(Panel("Types", tuple(series), f"{band}\ntimes"))
    caption = (
        f"How many different words are used so many times{_over(material)}. Each band has its own scale, and "
        "empty bands are left out. A poorer vocabulary shows first among the rare words."
    )
    return Chart(Form.BARS, tuple(panels), tuple(names)), caption + _signed(profiles)


def _by_tag(material: Material, key: str, counted: str) -> Job[tuple[Chart, str]]:
    comparison = material.comparison
    names = [*[REFERENCE] * (REFERENCE in comparison.renderings), *comparison.systems]
    if len(names) < 2:
        raise CopiaError("It needs two translations or more of every book; add a reference or a system.")
    profiles = yield from _profiles(material, names, key)
    shares = {name: list(map(Profile.relative_to, profiles[name], profiles[names[0]])) for name in names}
    panels = []
    for title, tags in _CLASSES.items():
        series = []
        for look, tag in enumerate(tags, HUMAN_LOOK):
            points = []
            for at, name in enumerate(names):
                if known := [share for each in shares[name] if (share := each[tag]) is not None]:
                    subject, share = Subject(material.whole, name, key, tag), fmean(known)
                    label = f"{material.whose(subject)}: {tag} {counted}, {share:.3f} of {names[0]}'s"
                    points.append(Point(at, share, label, subject))
            series.append(Series(tag, look, tuple(points)))
        panels.append(
            Panel(f"{title}, relative {counted}", tuple(series), levels=(Level("", SOURCE_LOOK, 1),))
        )
    caption = (
        f"The {counted} of each part of speech, divided by those of {names[0]}{_over(material)}. Systems "
        "stand in the order given, so a slope is a trend only if they are a series, such as generations. "
        f"{_GLOSSARY}"
    )
    return Chart(Form.LINES, tuple(panels), tuple(names)), caption + _signed(profiles)


def _profiles(material: Material, names: Sequence[str], key: str) -> Job[dict[str, list[Profile]]]:
    """By rendering, then by book."""
    if not names:
        raise CopiaError("It needs a translation that every book has; give each the same systems.")
    profiles: dict[str, list[Profile]] = {name: [] for name in names}
    for name in names:
        for book in range(len(material.volumes)):
            profiles[name].append((yield from material.profile(Subject(book, name, key))))
    return profiles


def _over(material: Material) -> str:
    return f", as means over {len(material.volumes)} books" if material.comparison.is_shelf else ""


def _signed(profiles: dict[str, list[Profile]]) -> str:
    signatures = dict.fromkeys(each.signature for own in profiles.values() for each in own)
    return f" Signature: {'; '.join(signatures)}"
