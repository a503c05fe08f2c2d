"""The measures that hold a text against its reference."""

from functools import partial

from workbench.jobs.measuring.measure import Family, Measure, Need
from workbench.jobs.measuring.reading import Reading
from workbench.metrics.figure import Figure, Sums
from workbench.metrics.quality import Scorer
from workbench.progress import Job, Progress


def _take(key: str, reading: Reading) -> Job[Figure]:
    sample = reading.sample
    yield Progress("Scoring")
    scorer = Scorer(key, sample.language)
    sums = Sums(scorer.counts(sample.texts, sample.reference or ()), scorer.score)
    return Figure(sums.whole(), scorer.signature, recount=sums)


MEASURES = tuple(
    Measure(key, name, Family.QUALITY, 1, key != "ter", partial(_take, key), (Need.REFERENCE,))
    for key, name in (("bleu", "BLEU"), ("chrf", "chrF"), ("ter", "TER"))
)
