"""Choosing a report's examples: by stated rules, and as many against a system as for it."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence

from workbench.book.structure import REFERENCE, SOURCE
from workbench.errors import CopiaError
from workbench.jobs.comparing import Comparison, Volume
from workbench.jobs.reporting.excerpts import LONGEST, Excerpt, Excerpts, contrasted, counted
from workbench.metrics.tokens import words

_MANY = 4  # systems, beyond which each rule gives two examples and not three
_POOL = 2000  # units that are weighed
_FEWEST_WORDS = 6

_Spot = tuple[Volume, int]


def examples(comparison: Comparison, asked: Sequence[int] = ()) -> list[Excerpts]:
    """`asked` are line numbers, or a project's segment ids."""
    volumes, baseline = [book.volume for book in comparison.books], comparison.baseline
    groups = [("Asked for", "", named_units(volumes, asked))] if asked else list(_chosen(comparison))
    several = len(comparison.systems) > 1
    marks = f"Marked: words that {baseline} lacks, and in {baseline} those" if several else "Marked: words"
    marks += " that the reference lacks." if REFERENCE in comparison.renderings else " that the next lacks."
    return [
        Excerpts(title, f"{rule} {marks}".strip(), [_excerpt(*spot, comparison) for spot in spots])
        for title, rule, spots in groups
        if spots
    ]


def named_units(volumes: Sequence[Volume], asked: Sequence[int]) -> list[_Spot]:
    volume = volumes[0]
    if asked and (len(volumes) > 1 or not volume.aligned):
        raise CopiaError("Examples can be named only in a single, aligned book; leave out --example.")
    lines = range(len(next(iter(volume.texts.values()))))
    numbers = volume.segments or [(line + 1,) for line in lines]
    units = {number: unit for unit, own in enumerate(numbers) for number in own}
    for number in asked:
        if number not in units:
            raise CopiaError(
                f"{'Segment' if volume.segments else 'Line'} {number} is not among those compared; "
                f"choose one from {min(units)} to {max(units)} that every rendering has."
            )
    return [(volume, unit) for unit in dict.fromkeys(units[number] for number in asked)]


def _chosen(comparison: Comparison) -> Iterator[tuple[str, str, list[_Spot]]]:
    baseline, seed = comparison.baseline, comparison.plan.seed
    volumes = [book.volume for book in comparison.books if book.volume.aligned and baseline]
    spots = [(volume, unit) for volume in volumes for unit in range(len(volume.texts[baseline]))]
    spots = random.Random(seed).sample(spots, min(len(spots), _POOL))
    spots = [spot for spot in spots if _readable(*spot, baseline)] or spots
    count = 2 if len(comparison.systems) > _MANY else 3
    yield "At random", f"Drawn with seed {seed}.", spots[:count]
    others = [name for name in comparison.systems if name != baseline]
    if not others:
        return
    gains = [(_gain(*spot, baseline, others), spot) for spot in spots[count:] if spot[0].has_human]
    gains.sort(key=lambda each: -each[0])
    who = f"{others[0]} has" if len(others) == 1 else "the other systems have"
    for title, verb, sign in ("Toward the reference", "gained", 1), ("Away from the reference", "lost", -1):
        rule = (
            f"Of {len(gains):,} drawn, where {who} {verb} most of the reference's words against {baseline}."
        )
        yield title, rule, [spot for gain, spot in gains[::sign][:count] if gain * sign > 0]


def _readable(volume: Volume, unit: int, baseline: str) -> bool:
    short = all(len(texts[unit]) <= LONGEST for texts in volume.texts.values())
    return short and len(volume.texts[baseline][unit].split()) >= _FEWEST_WORDS


def _gain(volume: Volume, unit: int, baseline: str, others: Sequence[str]) -> int:
    human = Counter(words(volume.texts[REFERENCE][unit]))

    def shared(name: str) -> int:
        return (Counter(words(volume.texts[name][unit])) & human).total()

    return sum(map(shared, others)) - len(others) * shared(baseline)


def _excerpt(volume: Volume, unit: int, comparison: Comparison) -> Excerpt:
    passage, baseline, quotes = volume.passage(comparison.baseline, unit), comparison.baseline, []
    rivals = [REFERENCE] if volume.has_human else [name for name in volume.systems if name != baseline]
    for name, text in passage.texts.items():
        other = next(iter(rivals), name) if name == baseline else baseline
        if name == SOURCE or name in volume.references or other not in passage.texts:
            quotes.append(counted(name, volume.language_of(name), text, ()))
        else:
            quotes.append(contrasted(name, volume.language, text, passage.texts[other]))
    return Excerpt(f"{passage.book}, " * comparison.is_shelf + passage.place, "", tuple(quotes))
