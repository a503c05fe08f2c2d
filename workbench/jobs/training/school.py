"""What every recipe does alike: read the data, keep the folder, and have a trainer teach a model."""

import shutil
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from workbench.book.languages import language_code
from workbench.devices import choose_device, preference
from workbench.engines import models
from workbench.engines.pretrained import obtain_base
from workbench.errors import CopiaError
from workbench.jobs.training.parallel import read_corpus
from workbench.jobs.training.synthesis import first_choices
from workbench.jobs.training.trainers import trainer_named
from workbench.plugins.calling import blaming
from workbench.progress import Job, Progress, Result, relayed
from workbench.training.card import Card, Source, read_card
from workbench.training.folder import check_folder, claimed
from workbench.training.lesson import FAIRSEQ, FINE_TUNING, WORK, Lesson, Pair, Settings
from workbench.training.preparing import Side, normalised, plausible, split, usable

FEWEST = 4  # pairs, of which one is for validation
SYNTHETIC = "synthetic"  # the folder for machine translation, until the model that learns from it is made


@dataclass(frozen=True, slots=True)
class Order:
    """What any recipe takes. It runs on the preferred device; `on_device` names another."""

    data: Sequence[Path]
    source: str
    target: str
    folder: Path
    base: str | None = None  # a pretrained model to fine-tune: a name on the hub, or a folder
    seed: int = 0
    max_updates: int | None = None  # for each model
    trainer: str | None = None  # by default fairseq, or with a base, fine_tuning
    settings: Settings = field(default_factory=Settings)


@dataclass(frozen=True, slots=True)
class Syllabus:
    """One model's data, and what its card is to say."""

    recipe: str
    languages: tuple[str, str]
    pairs: Sequence[Pair]
    tag: str = ""
    helped_by: Mapping[str, str] = field(default_factory=dict)
    dropped: Mapping[str, int] = field(default_factory=dict)
    made: Side | None = None  # the side of every pair that a model wrote


class School:
    def __init__(self, order: Order) -> None:
        self.order, self.folder = order, order.folder.expanduser().absolute()
        self.source, self.target = self.languages = language_code(order.source), language_code(order.target)
        models.check_pair(*self.languages)
        check_folder(self.folder)
        key = order.trainer or (FAIRSEQ if order.base is None else FINE_TUNING)
        self._plugin, self._trainer = trainer_named(key)
        if self._trainer.key == FAIRSEQ and order.base is not None:
            raise CopiaError("fairseq trains from scratch; leave out --base, or leave out --trainer.")
        self._base: Path | None = None
        self.sources: list[Source] = []
        self.dropped = Counter[str]()

    def read(self) -> Job[list[Pair]]:
        """The order's data, prepared."""
        if not self.order.data:
            raise CopiaError("There is nothing to learn from; give your translations with --data.")
        corpus = yield from read_corpus(self.order.data, self.source, self.target)
        self.sources += corpus.sources
        self.dropped += corpus.dropped
        yield Progress("Preparing")
        pairs = plausible(usable(corpus.pairs, self.dropped), self.dropped)
        reasons = ", ".join(f"{count:,} {reason}" for reason, count in self.dropped.most_common())
        left_out = f" (left out: {reasons})" if reasons else ""
        if len(pairs) < FEWEST:
            raise CopiaError(
                f"Training needs at least {FEWEST} sentence pairs, and the data has {len(pairs)}{left_out}; "
                "give more with --data."
            )
        yield Progress("Preparing", notice=f"Read {len(pairs):,} sentence pairs{left_out}.")
        return pairs

    def equip(self) -> Job[None]:
        """Before `open`, so that a mistyped name neither costs hours nor binds the folder."""
        yield from choose_device()
        if self.order.base is not None:
            self._base = yield from obtain_base(self.order.base)

    @contextmanager
    def open(self, recipe: str, terms: Mapping[str, object]) -> Iterator[Card | None]:
        """Keep the folder for this run. Gives the card of one that has ended already."""
        order = self.order
        shared = {
            "recipe": recipe,
            "languages": self.languages,
            "data": [(each.role, each.sha256) for each in self.sources],
            "trainer": self._trainer.key,
            "base model": order.base and model_name(order.base),
            "seed": order.seed,
            "number of updates": order.max_updates,
            "settings": asdict(order.settings),
        }
        with claimed(self.folder, {**shared, **terms}):
            yield read_card(self.folder)
            for leftover in SYNTHETIC, WORK:
                shutil.rmtree(self.folder / leftover, ignore_errors=True)

    def teach(self, syllabus: Syllabus, folder: Path, part: str = "") -> Job[Card]:
        """A model is whole once it has its card. `part` names it in a recipe that makes several."""
        if card := read_card(folder):
            return card
        order = self.order
        train, valid = map(tuple, split(syllabus.pairs, order.seed, syllabus.made))
        if not (train and valid):
            raise CopiaError("The data is one sentence over and over; give more with --data.")
        lesson = Lesson(
            *syllabus.languages,
            train,
            valid,
            order.seed,
            order.max_updates,
            preference(),
            self._base,
            order.settings,
        )
        folder.mkdir(exist_ok=True)
        with blaming(self._plugin):
            trained = yield from labelled(part, self._trainer.train(lesson, folder))
        card = Card(
            syllabus.recipe,
            self._trainer.key,
            *syllabus.languages,
            base=order.base or "",
            tag=syllabus.tag,
            prompt=trained.prompt,
            data=tuple(self.sources),
            helped_by=dict(syllabus.helped_by),
            counts={
                "train": len(train),
                "valid": len(valid),
                **Counter(pair.tag for pair in train if pair.tag),
                **(self.dropped + Counter(syllabus.dropped)),
            },
            seed=order.seed,
            max_updates=order.max_updates,
            settings=order.settings,
            updates=trained.updates,
            best_bleu=trained.best_bleu,
            base_bleu=trained.base_bleu,
        )
        card.save(folder)
        shutil.rmtree(folder / WORK, ignore_errors=True)
        return card

    def translate(
        self, sentences: Sequence[str], model: models.Model, languages: tuple[str, str], name: str
    ) -> Job[list[str]]:
        """Normalised, and "" where the model has nothing. `name` tells this text from the run's others."""
        journal = self.folder / SYNTHETIC / f"{name}.jsonl"
        found = yield from first_choices([(each,) for each in sentences], model, *languages, journal)
        return [normalised(text, languages[1]) for (text,) in found]

    def uncache(self, model: models.Model) -> Job[None]:
        """Drop the converted copy of a model that this run made on its way."""
        if Path(model.name).is_relative_to(self.folder.resolve()):
            with suppress(CopiaError):
                yield from models.remove(model.name)


def model_name(typed: str) -> str:
    """The same from any working folder."""
    return str(Path(typed).resolve()) if Path(typed).exists() else typed


def untagged(pairs: Sequence[Pair]) -> list[Pair]:
    return [replace(pair, tag="") for pair in pairs]


def synthetic(pairs: Sequence[Pair], maker: str, dropped: Counter[str]) -> list[Pair]:
    """A model's faults are what is to be learnt or studied, so they are no reason to drop a pair."""
    kept = usable(pairs, dropped, worded=False)
    if len(kept) < FEWEST:
        raise CopiaError(
            f"{maker} translated only {len(kept)} of {len(pairs):,} sentences; "
            "give more data or more --max-updates, and another folder."
        )
    return kept


def labelled(part: str, job: Job[Result]) -> Job[Result]:
    return relayed(job, lambda step: replace(step, stage=f"{part}: {step.stage}") if part else step)
