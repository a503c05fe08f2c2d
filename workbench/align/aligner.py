"""Sentences in, links out: an outline, then passes through it that are ever narrower and better informed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from workbench.align import meaning, outline, words
from workbench.align.evidence import FEW_SHAPES, SHAPES, Evidence, Side
from workbench.align.judge import Case, fitted
from workbench.align.lattice import Band, Floats, Ints, Lattice, Shape, Steps
from workbench.align.meaning import Embed
from workbench.book.link import Link
from workbench.errors import CopiaError
from workbench.progress import Job, Progress

MOST_SENTENCES = 150_000

_WINDOW, _OVERLAP = 500, 100  # sentences of both texts; links in the overlap are left to the next window
_COMPARING = Progress("Comparing the texts")
_CLEAR = 1.2  # the strength of an outline that chance does not reach
_FAINT = 0.35  # and one that no translation falls to
_LONG = 200  # sentences in each text, for that strength to mean much
# The fewest sentences in which a free translation can be told from another text, and the least share linked.
_JUDGED, _JUDGED_BY_WORDS = (8, 0.15), (_LONG, 0.25)
_UNRELATED = (
    "The translation seems to be a different book, since hardly any of it matches the source; "
    "check that you chose the right file."
)
_PLAUSIBLE, _LIKELY = 1e-3, 0.05
_COST = 0.75  # of proposing a link; a right one gains 1 for each side that it has
_MARGIN = 4
_PARAGRAPH = 1.0  # what a link gains by ending where both texts end a paragraph


@dataclass(frozen=True, slots=True)
class Prose:
    sentences: Sequence[str]
    closes: Sequence[bool] = ()  # whether each ends a paragraph, where that is known


class Aligner:
    def __init__(self, source: Prose, target: Prose, embed: Embed | None) -> None:
        self._texts = source, target
        self._size = len(source.sentences), len(target.sentences)
        self._words = np.cumsum([0, *(len(text.split()) for text in source.sentences)])
        self._vectors = [meaning.Vectors(text.sentences, embed) for text in self._texts] if embed else []
        self._stems: list[list[frozenset[str]]] = [[], []]
        self._sides: list[Side] = []

    def run(self) -> Job[list[Link]]:
        yield from self._read()
        course, by_meaning = yield from self._outline()
        if by_meaning and course.strength < _FAINT and min(self._size) > _LONG:
            raise CopiaError(_UNRELATED)
        if len(course.pairs[0]) > 10:
            self._scale(
                *(
                    np.flatnonzero(np.isin(np.arange(count) // course.size, passages))
                    for count, passages in zip(self._size, course.pairs, strict=True)
                )
            )
        links, _ = yield from self._sweep("Learning the book's words", course.band, FEW_SHAPES, ())
        yield from self._learn(links)
        course = outline.outline([outline.by_words(self._ties), *by_meaning], *self._size)
        if by_meaning:  # Words are a poor guide to these texts, so they do not narrow the search.
            band = course.band
        else:
            links, band = yield from self._sweep("Matching sentences", course.band, FEW_SHAPES, ())
            yield from self._learn(links)
        links, _ = yield from self._sweep("Aligning", band, SHAPES, self._vectors)
        fewest, least = _JUDGED if self._vectors else _JUDGED_BY_WORDS
        if min(self._size) >= fewest and self._share_linked(links) < least:
            raise CopiaError(_UNRELATED)
        return links

    def _share_linked(self, links: Sequence[Link]) -> float:
        """Of whichever text has more of itself in the other, how much, by expectation."""
        sure = [
            link.confidence * np.array([len(link.sources), len(link.targets)])
            for link in links
            if link.sources and link.targets
        ]
        return float(np.max(np.sum(sure, axis=0) / np.array(self._size)))

    def _read(self) -> Job[None]:
        for text, stems in zip(self._texts, self._stems, strict=True):
            for start in range(0, len(text.sentences), 2000):
                yield _COMPARING
                stems += map(words.stems, text.sentences[start : start + 2000])
            self._sides.append(Side.of(text.sentences))
        self._ties = words.ties(self._stems[0], self._stems[1], {})
        yield _COMPARING

    def _outline(self) -> Job[tuple[outline.Outline, list[Floats]]]:
        """By names and cognates where they leave no doubt, and else by meaning too."""
        by_words = outline.by_words(self._ties)
        course = outline.outline([by_words], *self._size)
        comparable = max(self._size) < 2.5 * min(self._size)
        if not self._vectors or (course.strength > _CLEAR and comparable and min(self._size) > _LONG):
            return course, []
        passages = []
        for vectors in self._vectors:
            passages.append((yield from vectors.passages(course.size)))
        by_meaning = [outline.likeness(*passages)]
        return outline.outline([by_words, *by_meaning], *self._size), by_meaning

    def _sweep(
        self, stage: str, band: Band, shapes: Sequence[Shape], vectors: Sequence[meaning.Vectors]
    ) -> Job[tuple[list[Link], Band]]:
        """The best links in a band, and the part of the band that is still plausible."""
        links: list[Link] = []
        places: list[Ints] = []
        start = (0, 0)
        while start != self._size:
            progress = Progress(stage, int(self._words[start[0]]), int(self._words[-1]), "words")
            yield progress
            end = _window_end(band, start)
            rows, columns, window = slice(start[0], end[0]), slice(start[1], end[1]), band.cut(start, end)
            if start[0] == end[0] or start[1] == end[1]:
                links += [Link((row,), ()) for row in range(start[0], end[0])]
                links += [Link((), (column,)) for column in range(start[1], end[1])]
                places.append(np.array([start, end]).T)
                start = end
                continue
            pieces = []
            for side, span in zip(vectors, (rows, columns), strict=False):
                pieces.append((yield from side.of(span, progress)))
            lattice, chances = self._weigh(rows, columns, window, shapes, pieces)
            if pieces:
                # Pieces compete across the band, and the weights were fitted in a narrow one.
                yield progress
                likely = lattice.steps[chances > _LIKELY]
                size = end[0] - start[0], end[1] - start[1]
                window = Band.around(likely.row, likely.column, size, _MARGIN)
                lattice, chances = self._weigh(rows, columns, window, shapes, pieces)
            steps = lattice.steps
            reach = sum(end) - sum(start) - (0 if end == self._size else _OVERLAP)
            likely = steps[(chances > _PLAUSIBLE) & (steps.row + steps.column < reach)]
            places.append(np.stack([likely.row + start[0], likely.column + start[1]]))
            for link in _choose(lattice, chances, start, reach):
                places.append(np.array([start]).T)
                links.append(link)
                start = start[0] + len(link.sources), start[1] + len(link.targets)
        rows_seen, columns_seen = np.concatenate(places, axis=1)
        return links, Band.around(rows_seen, columns_seen, self._size, _MARGIN)

    def _weigh(
        self, rows: slice, columns: slice, band: Band, shapes: Sequence[Shape], pieces: Sequence[list[Floats]]
    ) -> tuple[Lattice, Floats]:
        """A window's possible links, and the probability of each."""
        source, target = self._sides[0][rows], self._sides[1][columns]
        compared = meaning.compare(pieces[0], pieces[1], band) if pieces else None
        lattice = Lattice(band, shapes, (source.lengths, target.lengths))
        case = Case.of(Evidence(source, target, self._ties.masses(rows, columns), compared), lattice.steps)
        scores = case.scores(fitted(bool(pieces))) + self._paragraphs(
            lattice.steps, (rows.start, columns.start)
        )
        return lattice, lattice.chances(scores)

    def _learn(self, links: Sequence[Link]) -> Job[None]:
        yield _COMPARING
        sure = [link for link in links if link.sources and link.targets and link.confidence > 0.5]
        ours, theirs = self._stems
        lexicon = words.learn(
            (
                frozenset().union(*(ours[k] for k in link.sources)),
                frozenset().union(*(theirs[k] for k in link.targets)),
            )
            for link in sure
        )
        yield _COMPARING
        self._ties = words.ties(ours, theirs, lexicon)
        if len(sure) > 10:
            self._scale(
                np.concatenate([link.sources for link in sure]),
                np.concatenate([link.targets for link in sure]),
            )
        yield _COMPARING

    def _scale(self, sources: Ints, targets: Ints) -> None:
        """Make the texts' lengths comparable, given sentences that say the same."""
        ratio = self._sides[0].lengths[sources].sum() / self._sides[1].lengths[targets].sum()
        factors = max(1, 1 / ratio), max(1, ratio)
        self._sides = [
            replace(side, lengths=side.lengths * k) for side, k in zip(self._sides, factors, strict=True)
        ]

    def _paragraphs(self, steps: Steps, start: Shape) -> Floats | float:
        """The gold links have no paragraphs, so this weight alone is set and not fitted."""
        if not all(text.closes for text in self._texts):
            return 0
        ends, inner = [], []
        for text, offset, first, count in zip(
            self._texts, start, (steps.row, steps.column), (steps.down, steps.across), strict=True
        ):
            closed = np.cumsum([0, *text.closes[offset : offset + int((first + count).max())]])
            last = np.maximum(first + count - 1, first)
            ends.append(closed[first + count] - closed[last])
            inner.append(closed[last] - closed[first])
        scores: Floats = _PARAGRAPH * (ends[0] * ends[1] - (inner[0] + inner[1]) * 0.5)
        return scores


def align(source: Prose, target: Prose, embed: Embed | None) -> Job[list[Link]]:
    """Links between the sentences' indices. Each sentence is in exactly one, and they are in order."""
    if max(len(source.sentences), len(target.sentences)) > MOST_SENTENCES:
        raise CopiaError(f"Copia aligns up to {MOST_SENTENCES:,} sentences; align each volume by itself.")
    return (yield from Aligner(source, target, embed).run())


def _window_end(band: Band, start: Shape) -> Shape:
    """The place in the band that lies a window further on."""
    rows = np.arange(len(band.low))
    size = int(rows[-1]), int(band.high[-1])
    goal = sum(start) + _WINDOW
    if goal + _OVERLAP >= sum(size):
        return size
    row = min(int(np.searchsorted(rows + (band.low + band.high) // 2, goal)), size[0])
    row = int(
        np.clip(
            row, np.searchsorted(rows + band.high, goal), np.searchsorted(rows + band.low, goal, "right") - 1
        )
    )
    row = int(np.clip(row, start[0], goal - start[1]))
    return row, goal - row


def _choose(lattice: Lattice, chances: Floats, start: Shape, reach: int) -> list[Link]:
    """The path with the best F1 by expectation, as far as `reach`."""
    steps = lattice.steps
    # Where in the other text a sentence is left out is no part of its link.
    omitted = np.bincount(steps.row, chances * ((steps.down == 1) & (steps.across == 0)))
    added = np.bincount(steps.column, chances * ((steps.down == 0) & (steps.across == 1)))
    sure = np.where(
        steps.across == 0, omitted[steps.row], np.where(steps.down == 0, added[steps.column], chances)
    )
    sides = np.sign(steps.down) + np.sign(steps.across)
    path = lattice.best(sure * sides - _COST * (sides > 0))
    links = []
    for step in path[steps.row[path] + steps.column[path] < reach]:
        row, column = int(start[0] + steps.row[step]), int(start[1] + steps.column[step])
        sources, targets = range(row, row + steps.down[step]), range(column, column + steps.across[step])
        links.append(Link(tuple(sources), tuple(targets), min(float(sure[step]), 1.0)))
    return links
