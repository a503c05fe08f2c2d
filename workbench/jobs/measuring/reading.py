"""A sample being measured, with the work that its measures share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from workbench import __version__
from workbench.book.languages import language_code
from workbench.errors import CopiaError
from workbench.jobs.stretches import stretches
from workbench.jobs.tagging import Pipeline, pipeline_for, tagged
from workbench.metrics.counting import add_words
from workbench.metrics.numbered import Numbered, Numbering
from workbench.metrics.sample import Sample
from workbench.metrics.tagged import Tagged
from workbench.metrics.tokens import TOKENISERS
from workbench.progress import Job, Progress, Result

_AT_ONCE = 1_000_000  # characters between two chances to cancel


@dataclass(frozen=True, slots=True)
class Settings:
    tokeniser: str = "words"
    batch: int | None = None  # units; TTR, Yule's I and K and MTLD are then means over such batches
    dictionary: Path | None = None  # for the synonym measures, in place of FreeDict's
    pipelines: Path | None = None  # a folder of spaCy pipelines
    language_models: Path | None = None  # a folder of models for the perplexities

    def __post_init__(self) -> None:
        if self.tokeniser not in TOKENISERS:
            raise CopiaError(
                f"There is no tokeniser called {self.tokeniser}; choose {' or '.join(TOKENISERS)}."
            )
        if self.batch is not None and self.batch < 1:
            raise CopiaError(f"A batch cannot have {self.batch} sentences; give a number above 0.")


class Reading:
    def __init__(self, sample: Sample, settings: Settings) -> None:
        self.sample, self.settings = sample, settings
        self._done: dict[Callable[..., Any], Any] = {}

    @property
    def language(self) -> str:
        return language_code(self.sample.language)

    @property
    def source_language(self) -> str:
        if not self.sample.source_language:
            raise CopiaError("The source's language is not known; name it (--from).")
        return language_code(self.sample.source_language)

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
        return pipeline_for(self.language, self.settings.pipelines)

    def tag_signature(self, *settings: str) -> str:
        pipeline = self.pipeline()
        return signed(f"tags:{pipeline.name}-{pipeline.version}", *settings)


def signed(*settings: str) -> str:
    return "|".join([*settings, f"copia:{__version__}"])


def _words(reading: Reading) -> Job[Numbered[str]]:
    texts, tokeniser, numbering = reading.sample.texts, reading.settings.tokeniser, Numbering[str]()
    for some in stretches(texts, _AT_ONCE):
        yield Progress("Counting words", some.start, len(texts), "sentences")
        if tokeniser == "words":
            add_words(numbering, texts[some])
        else:
            numbering.add(map(TOKENISERS[tokeniser], texts[some]))
    return numbering.done()


def _tags(reading: Reading) -> Job[list[Tagged]]:
    return reading.tags_of(reading.sample.texts)
