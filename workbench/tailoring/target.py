"""How varied a translation should be."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from workbench.book.languages import language_name
from workbench.errors import CopiaError
from workbench.metrics.lexical import Diversity, diversity
from workbench.tailoring.calibration import Evidence, current

MEASURES = ("mtld", "yule_i", "ttr")
TOLERANCE = 0.02  # an MTLD this near its target has reached it
SHORTEST = 200  # words; a shorter text holds too few MTLD factors to aim at

# Without a calibration: the target and the top of its band, as multiples of the plain rendering's figure.
_CAUTIOUS = {"mtld": (1.05, 1.3), "yule_i": (1.05, 1.4), "ttr": (1.02, 1.15)}


@dataclass(frozen=True, slots=True)
class Band:
    low: float
    value: float
    high: float


@dataclass(frozen=True, slots=True)
class Target:
    mtld: Band | None
    yule_i: Band | None
    ttr: Band | None
    basis: str  # where it comes from, as a phrase for the user
    calibrated: bool  # whether it rests on human translation: published ones or a reference
    confirmed: int = 0  # the words of the user's own that have refined it


@dataclass(frozen=True, slots=True)
class Pages:
    """The tokens of the segments that the user has confirmed, in three renderings."""

    source: Sequence[str]
    plain: Sequence[str]
    draft: Sequence[str]


def estimate(
    source: Sequence[str], plain: Sequence[str], source_language: str, target_language: str, model: str = ""
) -> Target:
    """What a human translation of these tokens would score. `plain`, by `model`, may be empty."""
    machine = diversity(plain)
    return _sparing(_expected(source, machine, (source_language, target_language), model), machine)


def refined(
    source: Sequence[str],
    plain: Sequence[str],
    pages: Pages,
    source_language: str,
    target_language: str,
    model: str = "",
) -> Target:
    """The estimate, moved by as much as the confirmed pages differ from the estimate for those pages."""
    languages, machine = (source_language, target_language), diversity(plain)
    book = _expected(source, machine, languages, model)
    unrefined = _sparing(book, machine)
    if not book.mtld:
        return book
    part, own = _expected(pages.source, diversity(pages.plain), languages, model), diversity(pages.draft)
    if not (part.mtld and own.mtld) or own.tokens < SHORTEST:
        return replace(unrefined, basis=f"{book.basis}; confirm {SHORTEST} words of your draft to refine it")
    bands = {}
    for name in MEASURES:
        if (band := getattr(book, name)) and (foreseen := getattr(part, name)):
            say = current().says[name]
            weight = say.weight(len(pages.source), len(source))
            lift = getattr(unrefined, name).value / band.value
            bands[name] = _moved(band, getattr(own, name) / foreseen.value, lift, weight, say.doubt(weight))
    basis = f"{book.basis}; refined by {own.tokens:,} confirmed words of your draft"
    return replace(_target(bands, basis, calibrated=book.calibrated), confirmed=own.tokens)


def measured(tokens: Sequence[str], basis: str) -> Target:
    """The figures of a reference. It must cover the same segments as the text to be steered."""
    found = diversity(tokens)
    return Target(_about(found.mtld), _about(found.yule_i), _about(found.ttr), basis, calibrated=True)


def from_mtld(value: float) -> Target:
    if not 0 < value < math.inf:
        raise CopiaError(f"An MTLD of {value:g} cannot be a target; give a positive number, such as 120.")
    return Target(_about(value), None, None, f"an MTLD of {value:g}, as asked", calibrated=False)


def _expected(source: Sequence[str], machine: Diversity, languages: tuple[str, str], model: str) -> Target:
    if len(source) < SHORTEST or 0 < machine.tokens < SHORTEST:
        return _none(f"as the text has under {SHORTEST} words")
    pair = " to ".join(map(language_name, languages))
    fitted = current().pairs.get("-".join(languages))
    if fitted is None:
        return _cautious(machine, pair)
    evidence = Evidence.of(source, languages[0])
    if evidence is None:
        return _none("as no word of the text recurs")
    bands, engine = {}, fitted.engines.get(model, {}) if machine.mtld else {}
    for name, fit in fitted.fits.items():
        value = fit.figure(evidence)
        if name in engine:
            value *= engine[name].figure(Evidence.of_plain(len(source), getattr(machine, name), value))
        margin = math.exp(fit.margin(len(source)))
        bands[name] = Band(value / margin, value, value * margin)
    basis = f"estimated from {fitted.works} novels translated from {pair}"
    return _target(bands, basis + ", and from the plain rendering" * bool(engine), calibrated=True)


def _cautious(machine: Diversity, pair: str) -> Target:
    if not machine.tokens:
        return _none("with no machine translation to go by")
    bands = {}
    for name, (step, reach) in _CAUTIOUS.items():
        if figure := getattr(machine, name):
            bands[name] = Band(figure, figure * step, figure * reach)
    basis = f"a cautious step above the plain rendering, as {pair} is not calibrated"
    return _target(bands, basis, calibrated=False)


def _sparing(target: Target, machine: Diversity) -> Target:
    """A plain rendering that is inside the band is no reason to make the text poorer."""
    bands = {
        name: replace(band, value=min(max(band.value, getattr(machine, name) or 0), band.high))
        for name in MEASURES
        if (band := getattr(target, name))
    }
    return replace(target, **bands)


def _moved(band: Band, difference: float, lift: float, weight: float, doubt: float) -> Band:
    """`lift` is the allowance for a rich plain rendering, which gives way as the user's own pages grow."""
    centre = band.value * difference**weight
    value = centre * lift ** (1 - weight)
    low, high = (centre * (end / band.value) ** doubt for end in (band.low, band.high))
    return Band(min(low, value * (1 - TOLERANCE)), value, max(high, value * (1 + TOLERANCE)))


def _target(bands: Mapping[str, Band], basis: str, *, calibrated: bool) -> Target:
    return Target(bands.get("mtld"), bands.get("yule_i"), bands.get("ttr"), basis, calibrated)


def _none(reason: str) -> Target:
    return _target({}, f"none, {reason}", calibrated=False)


def _about(value: float | None) -> Band | None:
    return None if value is None else Band(value * (1 - TOLERANCE), value, value * (1 + TOLERANCE))
