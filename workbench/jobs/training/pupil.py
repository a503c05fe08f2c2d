"""A pretrained model being taught a lesson, in the pieces that the engine will later give it."""

import hashlib
import json
import random
import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import transformers

from workbench.book.languages import language_name
from workbench.engines import cache
from workbench.engines.checkpoint import CARD, CONFIG, SENTENCEPIECE, Checkpoint, Direction, wrong_pair
from workbench.engines.conversion import load_checked, piece_listings
from workbench.engines.phrasing import Phrasing
from workbench.engines.vocabulary import END, UNKNOWN, Vocabulary
from workbench.errors import CopiaError
from workbench.progress import finish
from workbench.training.lesson import WORK, Lesson, Pair
from workbench.training.tuning import Exam, Tuning
from workbench.training.tuning_plan import Course, Example, Standing

# T5's weights are some ten times as large as the others', and so are its steps.
_LEARNING_RATES = {"t5": 3e-4, "marian": 3e-5, "m2m100": 3e-5}
_MOST_PIECES = 256  # on either side; the engine gives a model no clause so long
_MOST_VALIDATED = 500  # clauses


class Pupil:
    def __init__(self, lesson: Lesson, folder: Path, device: str) -> None:
        assert lesson.base
        self._lesson, self._folder, self._device = lesson, folder, device
        self._base = Checkpoint(str(lesson.base), lesson.base)
        self._work = folder / WORK / "tuning"
        self._work.mkdir(parents=True, exist_ok=True)
        self._prompt = _prompt(self._base, lesson.source_language, lesson.target_language)
        self._longest = min(_MOST_PIECES, self._base.max_pieces() - 1)
        listings = piece_listings(self._base)
        self._numbers = [{piece: number for number, piece in enumerate(each)} for each in listings]
        for side, listing in zip(("source", "target"), listings, strict=True):
            (self._work / f"{side}_vocabulary.json").write_text(json.dumps(listing), encoding="utf-8")
        for file in SENTENCEPIECE[self._base.family]:
            shutil.copyfile(lesson.base / file, self._work / file)
        tags = {"", *(pair.tag for pair in (*lesson.train, *lesson.valid))}
        self._vocabularies = {tag: self._vocabulary(tag) for tag in tags}
        self._plain = self._vocabularies[""]
        self._phrasing = Phrasing(self._plain.source, self._plain.target, self._plain.foreign_characters)

    def begin(self) -> tuple[Standing, str]:
        """Where the work stands, and a sentence on what had to be left out."""
        lesson = self._lesson
        clauses, checks = self._clauses(lesson.train), self._clauses(lesson.valid)
        examples = [self._example(each) for each in clauses if self._is_teachable(each)]
        # Small data has a validation pair or two, and one odd character must not cost it the run.
        short = [each for each in checks if self._example(each).length <= self._longest]
        checks = list(filter(self._is_teachable, short)) or short
        if not (examples and checks) or 2 * len(examples) < len(clauses):
            raise CopiaError(
                f"The base model can learn from only {len(examples):,} of {len(clauses):,} clauses, since it "
                "lacks their characters or they are too long; "
                f"choose a base that writes {language_name(lesson.target_language)}."
            )
        checks = random.Random(lesson.seed).sample(checks, min(len(checks), _MOST_VALIDATED))
        untagged = [self._example(replace(each, tag="")) for each in checks]
        exam = Exam(list(map(self._example, checks)), untagged, self._spell, len(self._plain.target_start))
        model = load_checked(self._base, transformers.AutoModelForSeq2SeqLM)
        self._tuning = Tuning(model, examples, exam, self._course([*examples, *exam.examples]), self._work)
        notice = (
            f"{len(clauses) - len(examples):,} of {len(clauses):,} clauses are left out, "
            "since the base model lacks a character in them or they are too long."
        )
        return self._tuning.standing, notice if len(examples) < len(clauses) else ""

    def step(self) -> Standing:
        return self._tuning.step()

    def leave(self) -> str:
        """Put the best model in the folder, and give its prompt."""
        staged = self._work / "model"
        self._tuning.best().save_pretrained(staged)
        for file in {CONFIG, *self._base.vocabulary_files(self._present())} - {CARD}:
            shutil.copyfile(self._base.folder / file, staged / file)
        for path in sorted(staged.iterdir(), key=lambda path: path.name == CONFIG):  # which makes it a model
            path.replace(self._folder / path.name)
        return self._prompt

    def _present(self) -> list[str]:
        return [file.name for file in self._base.folder.iterdir()]

    def _vocabulary(self, tag: str) -> Vocabulary:
        source, target = self._lesson.source_language, self._lesson.target_language
        way = Direction((source,), (target,), self._prompt, tag)
        model = cache.Model(self._base.name, "", self._base.family, self._work, (way,), self._longest)
        return Vocabulary(model, source, target)

    def _clauses(self, pairs: Sequence[Pair]) -> list[Pair]:
        return [
            Pair(*sides, pair.tag)
            for pair in pairs
            for sides in self._phrasing.pairs(pair.source, pair.target)
        ]

    def _is_teachable(self, pair: Pair) -> bool:
        example = self._example(pair)
        return self._numbers[1][UNKNOWN] not in example.target and example.length <= self._longest

    def _example(self, pair: Pair) -> Example:
        source = self._vocabularies[pair.tag].encode(pair.source)
        target = [*self._plain.target_start, *self._plain.encode_target(pair.target), END]
        ours, theirs = self._numbers
        return Example(tuple(ours[piece] for piece in source), tuple(theirs[piece] for piece in target))

    def _spell(self, numbers: list[int]) -> str:
        listing = self._plain.target_listing
        return self._plain.decode(listing[each] if each < len(listing) else UNKNOWN for each in numbers)

    def _course(self, examples: list[Example]) -> Course:
        lesson, settings = self._lesson, self._lesson.settings
        rate = settings.learning_rate or _LEARNING_RATES[self._base.family]
        files = self._base.weight_files(self._present())
        weights = finish(cache.digest(self._base.folder / file for file in files))
        shared = weights, examples, lesson.seed, rate, settings.label_smoothing, settings.batch_size
        return Course(
            hashlib.sha256(repr(shared).encode()).hexdigest(),
            lesson.target_language,
            self._device,
            lesson.seed,
            rate,
            settings.label_smoothing,
            settings.batch_size,
            self._longest,
            settings.patience,
            lesson.max_updates,
        )


def _prompt(base: Checkpoint, source: str, target: str) -> str:
    """The base's own for the pair, or one that it is to learn."""
    ways = base.directions()
    if base.family == "m2m100":
        if not {source, target} <= set(base.m2m100_languages()):
            raise wrong_pair(base.name, source, target)
        return ""
    if base.family == "marian":
        return next((way.prompt for way in ways if target in way.targets), "")
    known = (way.prompt for way in ways if source in way.sources and target in way.targets)
    return next(known, f"translate {language_name(source)} to {language_name(target)}: ")
