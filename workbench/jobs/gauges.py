"""The measures as they are put to a reader: those that tailoring steers, and the others."""

from dataclasses import dataclass

from workbench.metrics.lexical import Diversity
from workbench.tailoring.target import Band, Target


@dataclass(frozen=True, slots=True)
class Gauge:
    key: str
    name: str
    digits: int
    meaning: str

    def of(self, measured: Diversity | None) -> float | None:
        return getattr(measured, self.key, None)

    def band(self, target: Target | None) -> Band | None:
        return getattr(target, self.key, None)

    def shown(self, value: float | None) -> str:
        return "-" if value is None else f"{value:,.{self.digits}f}"


GAUGES = (
    Gauge("mtld", "MTLD", 1, "How many words go by before they start to repeat."),
    Gauge("yule_i", "Yule's I", 2, "How little the whole text leans on the same few words."),
    Gauge("ttr", "TTR", 3, "The share of words that appear for the first time."),
)
OTHER_GAUGES = (
    Gauge("yule_k", "Yule's K", 1, "How often two words drawn at random are the same. Lower is richer."),
    Gauge("tokens", "Words", 0, "How long the text is."),
    Gauge("types", "Different words", 0, "How many words it has, with each counted once."),
)
