"""Folders of original books in, the perplexities' language models out."""

import hashlib
import random
import tempfile
from collections.abc import Sequence
from pathlib import Path

from workbench.book.languages import language_code, language_name
from workbench.errors import CopiaError
from workbench.jobs.tagging import pipeline_for, tagged
from workbench.jobs.training.shelves import Volume, read_shelf
from workbench.jobs.training.synthesis import Passage
from workbench.language_models.card import Card, Kind, Recipe, Source, default_folder
from workbench.metrics.tokens import words_of_each
from workbench.progress import Job, Progress

WORDS = 1_000_000
_FEWEST_PASSAGES = 20
_HELD_OUT = 0.05


def train_language_models(
    originals: Sequence[Path],
    language: str,
    output: Path | None = None,
    kinds: Sequence[Kind] = tuple(Kind),
    recipe: Recipe | None = None,
    words: int = WORDS,
) -> Job[dict[Path, Card]]:
    """Each is saved as `<output>/<language>/<kind>`. It replaces nothing."""
    language, recipe = language_code(language), recipe or Recipe()
    output = (output or default_folder()) / language
    pipeline = pipeline_for(language) if Kind.TAGS in kinds else None
    for kind in kinds:
        if (output / kind).exists():
            raise CopiaError(f"{output / kind} already exists; move it away, or name another folder with -o.")
    volumes = yield from read_shelf(originals, language, words)
    learnt, held_out = _split(volumes, language, recipe.seed)
    texts, sources = [*learnt, *held_out], tuple(map(_source, volumes))
    yield Progress("Loading")
    from workbench.language_models.training import train

    cards = {}
    for kind in kinds:
        with _workshop(output) as workshop:
            if pipeline and kind is Kind.TAGS:
                sentences = [[token.tag for token in each] for each in (yield from tagged(texts, pipeline))]
                tagger = f"{pipeline.name} {pipeline.version}"
            else:
                sentences, tagger = words_of_each(texts), ""
            model, figures = yield from train(
                kind, sentences[: len(learnt)], sentences[len(learnt) :], recipe
            )
            made, folder = Path(workshop, kind), output / kind
            made.mkdir()
            model.save(made)
            cards[folder] = Card(language, kind, recipe, sources, tagger, len(learnt), len(held_out), figures)
            cards[folder].save(made)
            made.rename(folder)
    return cards


def _workshop(output: Path) -> tempfile.TemporaryDirectory[str]:
    try:
        output.mkdir(parents=True, exist_ok=True)
        return tempfile.TemporaryDirectory(prefix=".copia-", dir=output)
    except OSError as error:
        raise CopiaError(f"{output} cannot be written ({error.strerror}); choose another folder.") from error


def _split(volumes: Sequence[Volume], language: str, seed: int) -> tuple[list[str], list[str]]:
    """Sentences to learn from, and those of the passages held out. Each has a word in it."""
    passages = [kept for volume in volumes for each in volume.passages if (kept := _worded(each))]
    if len(passages) < _FEWEST_PASSAGES:
        raise CopiaError(
            f"A language model needs at least {_FEWEST_PASSAGES} paragraphs of {language_name(language)} "
            f"prose, and {len(passages)} were read; give more books, or a higher --words."
        )
    random.Random(seed).shuffle(passages)
    cut = round(_HELD_OUT * len(passages))
    return [s for each in passages[cut:] for s in each], [s for each in passages[:cut] for s in each]


def _worded(passage: Passage) -> Passage:
    return tuple(text for text, words in zip(passage, words_of_each(passage), strict=True) if words)


def _source(volume: Volume) -> Source:
    return Source(volume.name, volume.words, hashlib.sha256("\n".join(volume.sentences).encode()).hexdigest())
