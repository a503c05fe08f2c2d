"""The synonym measures of a book's translations."""

import hashlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from workbench import __version__
from workbench.formats import read_original, reading
from workbench.formats.glossary import read_glossary
from workbench.jobs.tagging import tagged
from workbench.language_data.finding import Pipeline, dictionary_for, pipeline_for
from workbench.language_data.freedict import Dictionary, one_word_options, read_freedict
from workbench.metrics.synonyms import Options, Spread, counted_lemmas, spreads
from workbench.progress import Job, Progress


@dataclass(frozen=True, slots=True)
class Thesaurus:
    """The options for one source text's words, against which any translation of it is measured."""

    options: Options
    pipeline: Pipeline  # for the translations
    signature: str

    def spreads(self, translation: Sequence[str]) -> Job[list[Spread]]:
        """For `metrics.synonyms.synonyms`."""
        return spreads(self.options, (yield from tagged(translation, self.pipeline)))


def thesaurus_for(
    sentences: Sequence[str],
    source: str,
    target: str,
    *,
    dictionary: Path | None = None,
    pipelines: Path | None = None,
) -> Job[Thesaurus]:
    """`dictionary` is a list in any glossary format, or FreeDict's .index file, or a folder that has one.

    `pipelines` is a folder with both languages'. Whatever is `Missing` is named before any work is done.
    """
    if dictionary is None or dictionary.is_dir():
        dictionary = dictionary_for(source, target, dictionary)
    ours, theirs = pipeline_for(source, pipelines), pipeline_for(target, pipelines)
    lemmas = counted_lemmas((yield from tagged(sentences, ours)))
    yield Progress("Reading the dictionary")
    read = (read_freedict if dictionary.suffix == ".index" else _read_list)(
        dictionary, lemmas, source, target
    )
    taggers = ",".join(f"{each.name}-{each.version}" for each in (ours, theirs))
    return Thesaurus(read.options, theirs, f"tags:{taggers}|dictionary:{read.edition}|copia:{__version__}")


def _read_list(path: Path, lemmas: Collection[str], source: str, target: str) -> Dictionary:
    file = read_original(path)
    with reading(file):
        terms = read_glossary(file.name, file.data, source, target)
    pairs = ((term.source.rstrip("."), term.target.rstrip(".")) for term in terms)
    options = one_word_options(pairs, lemmas, source, target)
    return Dictionary(f"{file.name},{hashlib.sha256(file.data).hexdigest()[:8]}", options)
