"""How varied a translation should be."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from workbench.book.languages import language_name
from workbench.errors import CopiaError
from workbench.metrics.lexical import diversity
from workbench.tailoring.calibration import Evidence, at_length, current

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
    source: Sequence[str], plain: Sequence[str], source_language: str, target_language: str
) -> Target:
    """What a human translation of these source tokens would score. `plain` is empty before translating."""
    return _sparing(_expected(source, plain, source_language, target_language), plain)


def refined(
    source: Sequence[str], plain: Sequence[str], pages: Pages, source_language: str, target_language: str
) -> Target:
    """The estimate, moved by as much as the confirmed pages differ from the estimate for those pages."""
    book = _expected(source, plain, source_language, target_language)
    unrefined = _sparing(book, plain)
    if not book.mtld:
        return book
    part, own = _expected(pages.source, pages.plain, source_language, target_language), diversity(pages.draft)
    if not (part.mtld and own.mtld) or own.tokens < SHORTEST:
        return replace(unrefined, basis=f"{book.basis}; confirm {SHORTEST} words of your draft to refine it")
    bands: dict[str, Band | None] = dict.fromkeys(MEASURES)
    for name in MEASURES:
        if (band := getattr(book, name)) and (foreseen := getattr(part, name)):
            say = current().says[name]
            weight = say.weight(len(pages.source), len(source))
            lift = getattr(unrefined, name).value / band.value
            bands[name] = _moved(band, getattr(own, name) / foreseen.value, lift, weight, say.doubt(weight))
    basis = f"{book.basis}, and refined by {own.tokens:,} confirmed words of your draft"
    return Target(**bands, basis=basis, calibrated=book.calibrated, confirmed=own.tokens)


def measured(tokens: Sequence[str], basis: str) -> Target:
    """The figures of a reference. It must cover the same segments as the text to be steered."""
    found = diversity(tokens)
    return Target(_about(found.mtld), _about(found.yule_i), _about(found.ttr), basis, calibrated=True)


def from_mtld(value: float) -> Target:
    if not 0 < value < math.inf:
        raise CopiaError(f"An MTLD of {value:g} cannot be a target; give a positive number, such as 120.")
    return Target(_about(value), None, None, f"an MTLD of {value:g}, as asked", calibrated=False)


def _expected(
    source: Sequence[str], plain: Sequence[str], source_language: str, target_language: str
) -> Target:
    if min(len(source), len(plain or source)) < SHORTEST:
        return _none(f"as the text has under {SHORTEST} words")
    pair = f"{language_name(source_language)} to {language_name(target_language)}"
    fitted = current().pairs.get(f"{source_language}-{target_language}")
    if fitted is None:
        return _cautious(plain, pair)
    evidence = Evidence.of(source, source_language)
    if evidence is None:
        return _none("as no word of the text recurs")
    bands = {}
    for name, fit in fitted.fits.items():
        value, margin = fit.figure(evidence), math.exp(at_length(fit.margins, evidence.words))
        bands[name] = Band(value / margin, value, value * margin)
    return Target(
        **bands, basis=f"estimated from {fitted.works} novels translated from {pair}", calibrated=True
    )


def _cautious(plain: Sequence[str], pair: str) -> Target:
    if not plain:
        return _none("with no machine translation to go by")
    machine = diversity(plain)
    bands: dict[str, Band | None] = dict.fromkeys(MEASURES)
    for name, (step, reach) in _CAUTIOUS.items():
        if figure := getattr(machine, name):
            bands[name] = Band(figure, figure * step, figure * reach)
    basis = f"a cautious step above the plain rendering, as {pair} is not calibrated"
    return Target(**bands, basis=basis, calibrated=False)


def _sparing(target: Target, plain: Sequence[str]) -> Target:
    """A plain rendering that is inside the band is no reason to make the text poorer."""
    machine = diversity(plain)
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


def _none(reason: str) -> Target:
    return Target(None, None, None, f"none, {reason}", calibrated=False)


def _about(value: float | None) -> Band | None:
    return None if value is None else Band(value * (1 - TOLERANCE), value, value * (1 + TOLERANCE))
