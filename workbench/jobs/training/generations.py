"""Aranberri and Pascual's chain: each system's translations are the next one's training data."""

import random
import shlex
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from workbench.book.text import Text
from workbench.book.typography import neutral, typeset
from workbench.engines.models import obtain
from workbench.errors import CopiaError
from workbench.jobs.training.parallel import read_corpus
from workbench.jobs.training.recipes import WORDS, read_sentences
from workbench.jobs.training.school import FEWEST, Order, School, Syllabus, labelled, synthetic, untagged
from workbench.progress import Job, Progress
from workbench.saving import saved_whole
from workbench.training.card import Card, read_card
from workbench.training.lesson import Pair
from workbench.training.preparing import apart_from, gist, held_out

TEST_SET = "test-set"

_TEST_SHARE = 0.1


@dataclass(frozen=True, slots=True)
class Chain:
    generations: int = 3  # after MT0, the system that learns from people
    test: Sequence[Path] = ()  # as the order's data; by default a tenth of that
    sources: Sequence[Path] = ()  # books in the source language; by default the data's own source side
    words: int = WORDS  # the most to read of those


@dataclass(frozen=True, slots=True)
class Lineage:
    cards: tuple[Card, ...]  # from MT0 on
    test_set: Path  # the source, the reference and each system's translation
    options: tuple[str, ...]  # that `copia compare` and `copia report` need for it

    def command(self, name: str) -> str:
        return shlex.join(["copia", name, str(self.test_set), *self.options])


def generations(order: Order, chain: Chain | None = None) -> Job[Lineage]:
    """The last system stands in the order's folder, and each earlier one in a folder within it."""
    school, chain = School(order), chain or Chain()
    if chain.generations < 1:
        raise CopiaError("A chain has at least one generation; give a higher --generations.")
    pairs, test = yield from _tested(school, untagged((yield from school.read())), chain)
    first, batches = yield from _batches(school, pairs, test, chain)
    notice = (
        f"MT0 learns from {len(first):,} pairs, each later system from {len(batches[-1]):,} fresh sentences, "
        f"and all translate {len(test):,}."
    )
    yield Progress("Preparing", notice=notice)
    outputs = school.folder / TEST_SET
    folders = [*(school.folder / f"MT{number}" for number in range(chain.generations)), school.folder]
    yield from school.equip()
    with school.open("generations", {"number of generations": chain.generations}):
        _write(outputs / f"{school.source}.lines", (pair.source for pair in test), school.source)
        _write(outputs / f"{school.target}.lines", (pair.target for pair in test), school.target)
        cards, syllabus = [], Syllabus("generations", school.languages, first)
        for number, folder in enumerate(folders):
            name = f"MT{number}"
            cards.append((yield from school.teach(syllabus, folder, name)))
            output = outputs / f"{name}.lines"
            untaught = folder != school.folder and not read_card(folders[number + 1])
            if output.exists() and not untaught:
                continue
            model = yield from obtain(str(folder), *school.languages)
            if not output.exists():
                testing = school.translate([pair.source for pair in test], model, school.languages, name)
                _write(output, (yield from labelled(f"{name}, the test set", testing)), school.target)
            if untaught:
                batch, dropped = batches[number], Counter[str]()
                making = school.translate(batch, model, school.languages, f"{name}-batch")
                made = yield from labelled(f"{name}, the next batch", making)
                taught = synthetic(list(map(Pair, batch, made)), name, dropped)
                helped_by = {"forward": name}
                syllabus = replace(
                    syllabus, pairs=taught, helped_by=helped_by, dropped=dropped, made="target"
                )
                yield from school.uncache(model)
    options = "--from", school.source, "--to", school.target, "--baseline", "MT0"
    return Lineage(tuple(cards), order.folder / TEST_SET, options)


def _tested(school: School, pairs: list[Pair], chain: Chain) -> Job[tuple[list[Pair], list[Pair]]]:
    """The pairs to learn from, and the test set, which shares no sentence with them."""
    if not chain.test:
        return held_out(pairs, max(1, round(_TEST_SHARE * len(pairs))), school.order.seed)
    corpus = yield from read_corpus(chain.test, *school.languages, role="test")
    school.sources += corpus.sources
    test = [pair for pair in corpus.pairs if pair.source and pair.target]
    return apart_from(test, pairs), test


def _batches(
    school: School, pairs: list[Pair], test: list[Pair], chain: Chain
) -> Job[tuple[list[Pair], list[list[str]]]]:
    """MT0's pairs, and for each later system as many sentences, which no other system has."""
    chance = random.Random(school.order.seed)
    if chain.sources:
        first = pairs
        pool = yield from read_sentences(school, chain.sources, school.source, chain.words, "sources")
    else:
        pairs = chance.sample(pairs, len(pairs))
        share = len(pairs) // (chain.generations + 1)
        first, pool = pairs[:share], [pair.source for pair in pairs[share:]]
    seen = {gist(pair.source) for pair in (*first, *test)}
    fresh = list({key: sentence for sentence in pool if (key := gist(sentence)) not in seen}.values())
    chance.shuffle(fresh)
    size = min(len(first), len(fresh) // chain.generations)
    if size < FEWEST:
        raise CopiaError(
            f"Beside the test set, there are only {size} sentences a system, and each needs {FEWEST}; "
            "give more --data or --sources, or fewer --generations."
        )
    return first, [fresh[number * size :][:size] for number in range(chain.generations)]


def _write(path: Path, sentences: Iterable[str], language: str) -> None:
    """All in one typography, so that no score turns on a quotation mark's shape."""
    path.parent.mkdir(exist_ok=True)
    lines = (typeset(neutral([Text(sentence)], language)[0], language).plain for sentence in sentences)
    with saved_whole(path, replace=True) as partial:
        partial.write_bytes("".join(f"{line}\n" for line in lines).encode())
