"""How varied a translation should be."""

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from workbench.book.languages import language_name
from workbench.errors import CopiaError
from workbench.metrics.lexical import diversity
from workbench.paths import RESOURCES

MEASURES = ("mtld", "yule_i", "ttr")
TOLERANCE = 0.02  # an MTLD this near its target has reached it
CALIBRATION = RESOURCES / "calibration" / "targets.json"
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
    calibrated: bool  # whether it rests on human translation: published ones, a reference or the draft


@dataclass(frozen=True, slots=True)
class Fit:
    """One measure of a human translation as a function of the source's, in logarithms."""

    weights: Sequence[float]  # of `terms`
    lengths: Sequence[int]  # in source words, ascending
    margins: Sequence[float]  # half the band's width at each of those lengths

    @staticmethod
    def terms(figure: float, length: int) -> list[float]:
        return [1.0, math.log(length / 10_000), math.log(figure)]

    def band(self, figure: float, length: int) -> Band:
        value = math.exp(np.dot(self.weights, self.terms(figure, length)))
        margin = math.exp(np.interp(math.log(length), np.log(self.lengths), self.margins))
        return Band(value / margin, value, value * margin)


def estimate(
    source: Sequence[str], plain: Sequence[str], source_language: str, target_language: str
) -> Target:
    """What a human translation of these source tokens would score, given the engine's plain rendering."""
    if min(len(source), len(plain)) < SHORTEST:
        return Target(None, None, None, f"none, as the text has under {SHORTEST} words", calibrated=False)
    pair = f"{language_name(source_language)} to {language_name(target_language)}"
    original, machine = diversity(source), diversity(plain)
    bands: dict[str, Band | None] = dict.fromkeys(MEASURES)
    calibration = _calibrations().get(f"{source_language}-{target_language}")
    if calibration is None:
        for name, (step, reach) in _CAUTIOUS.items():
            if figure := getattr(machine, name):
                bands[name] = Band(figure, figure * step, figure * reach)
        basis = f"a cautious step above the plain rendering, as {pair} is not calibrated"
        return Target(**bands, basis=basis, calibrated=False)

    works, fits = calibration
    for name, fit in fits.items():
        if figure := getattr(original, name):
            band = fit.band(figure, len(source))
            # A plain rendering that is inside the band is no reason to make the text poorer.
            value = min(max(band.value, getattr(machine, name) or 0), band.high)
            bands[name] = Band(band.low, value, band.high)
    return Target(**bands, basis=f"estimated from {works} novels translated from {pair}", calibrated=True)


def measured(tokens: Sequence[str], basis: str) -> Target:
    """The figures of a reference or a draft. It must cover the same segments as the text to be steered."""
    found = diversity(tokens)
    return Target(_about(found.mtld), _about(found.yule_i), _about(found.ttr), basis, calibrated=True)


def from_mtld(value: float) -> Target:
    if not 0 < value < math.inf:
        raise CopiaError(f"An MTLD of {value:g} cannot be a target; give a positive number, such as 120.")
    return Target(_about(value), None, None, f"an MTLD of {value:g}, as asked", calibrated=False)


def _about(value: float | None) -> Band | None:
    return None if value is None else Band(value * (1 - TOLERANCE), value, value * (1 + TOLERANCE))


@cache
def _calibrations() -> Mapping[str, tuple[int, Mapping[str, Fit]]]:
    """By language pair: how many works it was fitted on, and a fit for each measure."""
    pairs = json.loads(CALIBRATION.read_text(encoding="utf-8"))
    return {
        pair: (entry["works"], {name: Fit(**entry[name]) for name in MEASURES})
        for pair, entry in pairs.items()
    }
