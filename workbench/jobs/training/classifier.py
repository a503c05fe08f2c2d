"""Folders of books in, an original-text classifier and its card out."""

import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from statistics import fmean

from workbench.book.languages import language_code, language_name
from workbench.engines.models import obtain
from workbench.errors import CopiaError
from workbench.jobs.training.shelves import Volume, book_files, read_shelf, translated
from workbench.progress import Job, Progress
from workbench.saving import check_destination, saved_whole
from workbench.tailoring.classifier.card import Card, Source, scores
from workbench.tailoring.classifier.examples import Example, Work, check_enough, folds, matched, without

_FOLDS = 5


@dataclass(frozen=True, slots=True)
class Material:
    """What to learn from. Each path is a book or a folder of books."""

    language: str
    originals: Sequence[Path]
    translations: Sequence[Path] = ()
    sources: Sequence[Path] = ()  # in the source language, for the engine to translate
    round_trip: bool = False  # the originals, into the source language and back
    source_language: str = "en"
    model: str | None = None
    reverse_model: str | None = None
    words: int = 2_000_000  # the most that are read of the originals, and of the translations
    engine_words: int = 60_000  # the most that the engine is given of the sources, and for the round trip

    def __post_init__(self) -> None:
        if not (self.translations or self.sources or self.round_trip):
            raise CopiaError(
                "Say what to tell the originals from, with --round-trip, --sources or --translations."
            )
        if self.reverse_model and not self.round_trip:
            raise CopiaError("--reverse-model is for a round trip; add --round-trip, or leave it out.")
        if self.model and not (self.sources or self.round_trip):
            raise CopiaError("--model has nothing to translate; add --sources or --round-trip.")


@dataclass(frozen=True, slots=True)
class Tuning:
    """How to fine-tune the encoder kind."""

    encoder: str | None = None  # a name on the hub, or a folder; by default the language's
    epochs: int = 20  # the most
    learning_rate: float = 3e-5


@dataclass(frozen=True, slots=True)
class Shelf:
    description: str
    original: bool
    volumes: Sequence[Volume]


def train_classifier(
    material: Material, output: Path, tuning: Tuning | None = None, seed: int = 0
) -> Job[Card]:
    """The fast kind, as one file; or with `tuning` the encoder kind, as a folder. It replaces nothing."""
    language = language_code(material.language)
    material = replace(material, language=language, source_language=language_code(material.source_language))
    if output.exists():
        raise CopiaError(f"{output} already exists; choose another name.")
    check_destination(output, replace=False)
    # Each step that can fail comes before the steps that take long. Here the place proves writable.
    with tempfile.TemporaryDirectory(prefix=".copia-", dir=output.parent) as workshop:
        _check_books(material, least=3 if tuning else 2)
        if tuning is None:
            return (yield from train_fast((yield from _gather(material, 2)), language, output, seed))
        made = Path(workshop, "made")
        card = yield from _train_encoder(material, tuning, made, seed)
        check_destination(output, replace=False)
        made.rename(output)
        return card


def train_fast(shelves: Sequence[Shelf], language: str, output: Path, seed: int = 0) -> Job[Card]:
    """Tests every work with a fit that did not see it, and then fits them all."""
    yield Progress("Counting")
    from workbench.tailoring.classifier.fitting import Fitter

    works = _works(shelves)
    hands, fitter = folds(works, _FOLDS, seed), Fitter(works, language)
    tested: list[Example] = []
    raw: list[list[float]] = []
    for number, hand in enumerate(hands):
        yield Progress("Fitting", number, len(hands) + 1, "fits")
        examples = matched(hand, seed)
        tested += examples
        raw.append(fitter.fit(hand).logits([each.text for each in examples]))
    yield Progress("Fitting", len(hands), len(hands) + 1, "fits")
    # A fit leans toward the side that it saw more of, and only unseen works show how far.
    leanings = [fmean(chain(*raw[:number], *raw[number + 1 :])) for number in range(len(raw))]
    logits = [logit - leaning for hand, leaning in zip(raw, leanings, strict=True) for logit in hand]
    card = Card(language, "fast", _sources(shelves), seed, len(tested), scores(tested, logits))
    classifier = fitter.fit().with_bias(-fmean(chain(*raw)))
    with saved_whole(output, replace=False) as partial:
        classifier.save(partial, card)
    return card


def _train_encoder(material: Material, tuning: Tuning, folder: Path, seed: int) -> Job[Card]:
    """One hand of works tests it, another stops its training, and it learns from the rest."""
    yield Progress("Loading the encoder")
    from workbench.jobs.training.encoders import obtain_pretrained
    from workbench.tailoring.classifier.fine_tuning import fine_tune, logits_of

    classifier = yield from obtain_pretrained(tuning.encoder, material.language, folder.parent, seed)
    shelves = yield from _gather(material, 3)
    hands = folds(_works(shelves), 2 * _FOLDS, seed)
    testing, validation, training = (matched(works, seed) for works in (*hands[:2], without(hands, 0, 1)))
    yield from fine_tune(
        classifier, training, validation, epochs=tuning.epochs, learning_rate=tuning.learning_rate, seed=seed
    )
    figures = scores(testing, (yield from logits_of(classifier, testing, "Testing")))
    card = Card(
        material.language, f"encoder ({classifier.name})", _sources(shelves), seed, len(testing), figures
    )
    classifier.save(folder, card)
    return card


def _check_books(material: Material, least: int) -> None:
    originals, translations, sources = map(
        book_files, (material.originals, material.translations, material.sources)
    )
    against = {path.resolve() for path in (*translations, *sources)}
    if both := [path for path in originals if path.resolve() in against]:
        raise CopiaError(f"{both[0]} is given as an original and as something else; keep the folders apart.")
    check_enough(
        len(originals), len(translations) + len(sources) + len(originals) * material.round_trip, least
    )


def _gather(material: Material, least: int) -> Job[list[Shelf]]:
    language, source = material.language, material.source_language
    originals = yield from read_shelf(material.originals, language, material.words)
    translations = yield from read_shelf(material.translations, language, material.words)
    sources = yield from read_shelf(material.sources, source, material.engine_words)
    against = [*translations, *sources, *(originals if material.round_trip else ())]
    check_enough(len({each.name for each in originals}), len({each.name for each in against}), least)
    shelves = [Shelf("original books", True, originals), Shelf("translated books", False, translations)]
    if sources or material.round_trip:
        model = yield from obtain(material.model, source, language)
        if material.round_trip:
            reverse = yield from obtain(material.reverse_model, language, source)
            excerpts = [each.excerpt(-(-material.engine_words // len(originals))) for each in originals]
            there = yield from translated(excerpts, reverse, language, source)
            back = yield from translated(there, model, source, language)
            route = f"round trips through {language_name(source)} by {reverse.name} and {model.name}"
            shelves.append(Shelf(route, False, back))
        if sources:
            output = yield from translated(sources, model, source, language)
            shelves.append(Shelf(f"translations from {language_name(source)} by {model.name}", False, output))
    return [shelf for shelf in shelves if shelf.volumes]


def _works(shelves: Sequence[Shelf]) -> list[Work]:
    return [
        Work(volume.name, shelf.original, volume.sentences) for shelf in shelves for volume in shelf.volumes
    ]


def _sources(shelves: Sequence[Shelf]) -> tuple[Source, ...]:
    return tuple(
        Source(
            shelf.description,
            tuple(volume.name for volume in shelf.volumes),
            sum(volume.words for volume in shelf.volumes),
        )
        for shelf in shelves
    )
