"""Ploeger et al.'s three systems: vanilla, the post-editor and tagging."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from workbench.book.languages import language_name
from workbench.engines.models import Model, obtain
from workbench.errors import CopiaError
from workbench.jobs.originality import originality
from workbench.jobs.training.parallel import source_of
from workbench.jobs.training.school import (
    FEWEST,
    SYNTHETIC,
    Order,
    School,
    Syllabus,
    model_name,
    synthetic,
    untagged,
)
from workbench.jobs.training.shelves import read_shelf
from workbench.progress import Job, Progress
from workbench.saving import saved_whole
from workbench.tailoring.classifier import classifier_for
from workbench.training.card import Card
from workbench.training.lesson import ORIGINAL, TRANSLATED, Pair
from workbench.training.preparing import curtailed, gist, normalised, usable

__all__ = ["Order", "Originals", "ape", "tagging", "vanilla"]

WORDS = 1_000_000
TRAINED = "trained"  # as a model's name: one that the recipe trains on the order's data

_PEERS = 20
_FORWARD, _REVERSE = "forward", "reverse"
_OPTIONS = {_FORWARD: "--model", _REVERSE: "--reverse-model"}


@dataclass(frozen=True, slots=True)
class Originals:
    """Books first written in the target language, and the models that carry them there and back."""

    books: Sequence[Path] = ()
    words: int = WORDS  # the most to read
    reverse_model: str | None = None  # by default the catalogue's, and failing that TRAINED
    model: str | None = None  # likewise; the one whose output a post-editor learns to mend


def vanilla(order: Order) -> Job[Card]:
    school = School(order)
    pairs = yield from school.read()
    yield from school.equip()
    with school.open("vanilla", {}):
        return (
            yield from school.teach(Syllabus("vanilla", school.languages, untagged(pairs)), school.folder)
        )


def ape(order: Order, originals: Originals | None = None) -> Job[Card]:
    """From round trips to the originals; with none, from the data's sources translated to its targets."""
    school, originals = School(order), originals or Originals()
    pairs = (yield from school.read()) if order.data or not originals.books else []
    own = yield from _read_originals(school, originals)
    language = language_name(school.target)
    carriers = _Carriers(school, pairs, originals)
    yield from carriers.equip()
    with school.open("ape", _terms(originals)) as done:
        if done:
            return done
        if own:
            there = yield from carriers.translate(own, _REVERSE)
            pairs = [Pair(*sides) for sides in zip(there, own, strict=True) if sides[0]]
        else:
            notice = (
                f"With no --originals, the post-editor learns to turn a model's {language} into that of "
                "--data, and needs no round trip."
            )
            yield Progress("Preparing", notice=notice)
        back = yield from carriers.translate([pair.source for pair in pairs], _FORWARD)
        dropped = Counter[str]()
        edits = [curtailed(Pair(made, pair.target)) for made, pair in zip(back, pairs, strict=True)]
        edits = synthetic(edits, " and ".join(carriers.names.values()), dropped)
        languages = school.target, school.target
        syllabus = Syllabus("ape", languages, edits, "", carriers.names, dropped, made="source")
        return (yield from school.teach(syllabus, school.folder))


def tagging(order: Order, originals: Originals | None = None) -> Job[Card]:
    """Original targets come from the originals, from data translated the other way, or by a classifier."""
    school, originals = School(order), originals or Originals()
    pairs = yield from school.read()
    own = yield from _read_originals(school, originals)
    carriers = _Carriers(school, pairs, originals)
    yield from carriers.equip()
    with school.open("tagging", _terms(originals)) as done:
        if done:
            return done
        helped_by, dropped = carriers.names, Counter[str]()
        if own:
            known = {gist(pair.target) for pair in pairs}
            own = [sentence for sentence in own if gist(sentence) not in known]
            if len(own) < FEWEST:
                raise CopiaError("The originals repeat the data; give books that are no translations.")
            there = yield from carriers.translate(own, _REVERSE)
            made = [Pair(*sides, ORIGINAL) for sides in zip(there, own, strict=True)]
            pairs += synthetic(made, carriers.names[_REVERSE], dropped)
        elif len({pair.tag for pair in pairs}) > 1:
            notice = f"The pairs that were translated from {language_name(school.target)} are the originals."
            yield Progress("Preparing", notice=notice)
        else:
            pairs, helped_by["classifier"] = yield from _classified(pairs, school.target)
        tagged = [replace(pair, tag=pair.tag or TRANSLATED) for pair in pairs]
        syllabus = Syllabus("tagging", school.languages, tagged, ORIGINAL, helped_by, dropped)
        return (yield from school.teach(syllabus, school.folder))


def _terms(originals: Originals) -> dict[str, object]:
    named = {"model": originals.model, "reverse model": originals.reverse_model}
    return {role: name if name in (None, TRAINED) else model_name(str(name)) for role, name in named.items()}


def _read_originals(school: School, originals: Originals) -> Job[list[str]]:
    if originals.reverse_model and not originals.books:
        raise CopiaError("A reverse model is for translating original books; give some with --originals.")
    return (yield from read_sentences(school, originals.books, school.target, originals.words, "originals"))


def read_sentences(
    school: School, books: Sequence[Path], language: str, words: int, role: str
) -> Job[list[str]]:
    """The books' prose, normalised, each sentence once. They join the school's sources."""
    sentences = []
    for volume in (yield from read_shelf(books, language, words)):
        found = [normalised(sentence, language) for sentence in volume.sentences]
        school.sources.append(source_of(volume.name, role, found))
        sentences += found
    kept = [pair.source for pair in usable((Pair(each, each) for each in sentences), Counter())]
    if books and len(kept) < FEWEST:
        raise CopiaError(f"The {role} have only {len(kept)} sentences of prose; give more with --{role}.")
    return kept


def _classified(pairs: Sequence[Pair], language: str) -> Job[tuple[list[Pair], str]]:
    """As Freitag et al. (2022) part one corpus into natural and unnatural text."""
    name = language_name(language)
    if not (classifier := classifier_for(language)):
        raise CopiaError(
            f"Tagging needs text that was first written in {name}, and Copia has no classifier to find it in "
            f"the data; give {name} books with --originals."
        )
    likelihood = yield from originality(classifier, (pair.target for pair in pairs))
    # Sentences are ranked among those of like length, or the tag would come to mean short or long.
    by_length = sorted(pairs, key=lambda pair: len(pair.target))
    natural = set()
    for start in range(0, len(pairs), _PEERS):
        peers = sorted(by_length[start : start + _PEERS], key=lambda pair: likelihood[pair.target])
        natural.update(peers[len(peers) // 2 :])
    notice = (
        f"With no --originals, {ORIGINAL} goes to the half of the data that Copia's classifier finds most "
        f"like original {name}."
    )
    yield Progress("Preparing", notice=notice)
    return [replace(pair, tag=ORIGINAL if pair in natural else "") for pair in pairs], classifier.name


class _Carriers:
    """The forward and the reverse model. A run that is resumed keeps to those that it began with."""

    def __init__(self, school: School, pairs: Sequence[Pair], originals: Originals) -> None:
        self._school, self._pairs = school, untagged(pairs)
        self._asked = {_FORWARD: originals.model, _REVERSE: originals.reverse_model}
        self.names: dict[str, str] = {}

    def equip(self) -> Job[None]:
        yield from self._school.equip()
        for way, name in self._asked.items():
            if name and name != TRAINED:
                yield from obtain(name, *self._languages(way))

    def _languages(self, way: str) -> tuple[str, str]:
        school = self._school
        return school.languages if way == _FORWARD else (school.target, school.source)

    def translate(self, sentences: Sequence[str], way: str) -> Job[list[str]]:
        school, languages = self._school, self._languages(way)
        model = yield from self._model(way, languages)
        self.names[way] = (
            f"the {way} model" if Path(model.name) == (school.folder / way).resolve() else model.name
        )
        record = school.folder / SYNTHETIC / f"{way}.txt"
        record.parent.mkdir(exist_ok=True)
        with saved_whole(record, replace=True) as partial:
            partial.write_text(model.name, encoding="utf-8")
        found = yield from school.translate(sentences, model, languages, way)
        yield from school.uncache(model)
        return found

    def _model(self, way: str, languages: tuple[str, str]) -> Job[Model]:
        folder, record = self._school.folder / way, self._school.folder / SYNTHETIC / f"{way}.txt"
        name = (
            TRAINED if folder.exists() else record.read_text("utf-8") if record.exists() else self._asked[way]
        )
        pair = " into ".join(map(language_name, languages))
        if name != TRAINED:
            try:
                return (yield from obtain(name, *languages))
            except CopiaError:
                if name:
                    raise
            if self._pairs:
                notice = f"Copia could get no model for {pair} from its catalogue, and trains one on --data."
                yield Progress("Preparing", notice=notice)
        if not self._pairs:
            raise CopiaError(
                f"The recipe needs a model for {pair}; name one with {_OPTIONS[way]}, "
                "or give --data to train one on."
            )
        pairs = self._pairs if way == _FORWARD else [Pair(each.target, each.source) for each in self._pairs]
        yield from self._school.teach(Syllabus("vanilla", languages, pairs), folder, f"The {way} model")
        return (yield from obtain(str(folder), *languages))
