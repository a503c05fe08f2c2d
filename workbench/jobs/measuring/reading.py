"""A sample being measured, with the work that its measures share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from workbench import __version__
from workbench.book.languages import language_code
from workbench.errors import CopiaError
from workbench.jobs.tagging import Pipeline, pipeline_for, tagged
from workbench.metrics.numbered import Numbered, Numbering
from workbench.metrics.sample import Sample
from workbench.metrics.tagged import Tagged
from workbench.metrics.tokens import TOKENISERS, words_of_each
from workbench.progress import Job, Progress, Result

_AT_ONCE = 5000  # units between two chances to cancel


@dataclass(frozen=True, slots=True)
class Settings:
    tokeniser: str = "words"
    batch: int | None = None  # units; TTR, Yule's I and K and MTLD are then means over such batches
    dictionary: Path | None = None  # for the synonym measures, in place of FreeDict's
    pipelines: Path | None = None  # a folder of spaCy pipelines
    language_models: Path | None = None  # a folder of models for the perplexities


class Reading:
    def __init__(self, sample: Sample, settings: Settings) -> None:
        self.sample, self.settings = sample, settings
        self._done: dict[Callable[..., Any], Any] = {}

    def once(self, work: Callable[["Reading"], Job[Result]]) -> Job[Result]:
        """Its result, or its failure, is kept for the next measure that asks."""
        if work not in self._done:
            try:
                self._done[work] = yield from work(self)
            except CopiaError as error:
                self._done[work] = error
        result: Result | CopiaError = self._done[work]
        if isinstance(result, CopiaError):
            raise result
        return result

    def words(self) -> Job[Numbered[str]]:
        return self.once(_words)

    def tags(self) -> Job[list[Tagged]]:
        """One sequence a unit."""
        return self.once(_tags)

    def tags_of(self, texts: Sequence[str]) -> Job[list[Tagged]]:
        """Of other texts in the sample's language."""
        return tagged(texts, self.pipeline())

    def pipeline(self) -> Pipeline:
        return pipeline_for(language_code(self.sample.language), self.settings.pipelines)

    def tag_signature(self, *settings: str) -> str:
        pipeline = self.pipeline()
        return signed(f"tags:{pipeline.name}-{pipeline.version}", *settings)


def signed(*settings: str) -> str:
    return "|".join([*settings, f"copia:{__version__}"])


def _words(reading: Reading) -> Job[Numbered[str]]:
    texts, tokeniser, numbering = reading.sample.texts, reading.settings.tokeniser, Numbering[str]()
    for start in range(0, len(texts), _AT_ONCE):
        yield Progress("Counting words", start, len(texts), "sentences")
        some = texts[start : start + _AT_ONCE]
        numbering.add(words_of_each(some) if tokeniser == "words" else map(TOKENISERS[tokeniser], some))
    return numbering.done()


def _tags(reading: Reading) -> Job[list[Tagged]]:
    return reading.tags_of(reading.sample.texts)
