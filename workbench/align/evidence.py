"""What speaks for or against each possible link, as numbers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
import regex

from workbench.align.lattice import Floats, Ints, Steps
from workbench.align.meaning import Meaning

FEW_SHAPES = ((1, 1), (1, 2), (2, 1), (2, 2), (1, 3), (3, 1))
SHAPES = (*FEW_SHAPES, (2, 3), (3, 2), (1, 4), (4, 1), (3, 3), (2, 4), (4, 2), (1, 5), (5, 1), (1, 6), (6, 1))

_CLOSERS = r"""[\s\p{Pe}\p{Pf}\p{Pi}"'_*]*$"""
_TRAITS = tuple(
    regex.compile(pattern)
    for pattern in (
        rf"(?r)[.。…]{_CLOSERS}",
        rf"(?r)[?？]{_CLOSERS}",
        rf"(?r)[!！]{_CLOSERS}",
        rf"(?r)[:;,：；]{_CLOSERS}",
        r"""(?r)[\p{Pf}\p{Pi}"'」』]\s*$""",
        r"^\P{L}*+\p{Ll}",
        r"""^\s*[\p{Pf}\p{Pi}\p{Pd}"'„「『]""",
    )
)
_ENDINGS = 5  # the traits before this describe a sentence's end, and the others its start
_LETTER = regex.compile(r"\p{L}")


@dataclass(frozen=True, slots=True)
class Side:
    """One text's sentences, as their surface shows them."""

    lengths: Floats  # characters, scaled to be comparable with the other side's
    traits: Floats  # [sentences, traits]
    letters: Floats  # the share of characters that are letters

    @staticmethod
    def of(sentences: Sequence[str]) -> "Side":
        lengths = np.array([len("".join(text.split())) for text in sentences], np.float32)
        traits = np.array([[bool(trait.match(text)) for trait in _TRAITS] for text in sentences], np.float32)
        letters = np.array([len(_LETTER.findall(text)) for text in sentences], np.float32)
        return Side(lengths, traits, letters / np.maximum(lengths, 1))

    def __getitem__(self, which: slice) -> "Side":
        return Side(self.lengths[which], self.traits[which], self.letters[which])


@dataclass(frozen=True, slots=True)
class Evidence:
    source: Side
    target: Side
    words: Floats  # [source, target]
    meaning: Meaning | None

    def _tables(self) -> Iterator[tuple[Floats, Floats | Ints, Floats | Ints]]:
        """Each measure of what two sentences share, with the most that a sentence could."""
        yield self.words, self.source.lengths / 15, self.target.lengths / 15
        if self.meaning:
            yield self.meaning.matched, *self.meaning.pieces
            yield self.meaning.strong, *self.meaning.pieces

    def of_links(self, steps: Steps) -> Floats:
        """[steps, features], for steps with both sides. Swapping the two texts changes nothing."""
        row, column, down, across = steps.row, steps.column, steps.down, steps.across
        end, stop = row + down, column + across
        small, large = np.minimum(down, across), np.maximum(down, across)
        ours, theirs = _between(self.source.lengths, row, end), _between(self.target.lengths, column, stop)
        skew = abs(ours - theirs) / np.sqrt(ours + theirs + 20)
        features = [large == 1, small - 1, large - 1, small > 1, large > 2]
        features += (
            skew / 3,
            np.log1p(skew**2),
            abs(np.log((ours + 8) / (theirs + 8))),
            np.log1p(ours + theirs) - 5,
        )

        last = self.source.traits[end - 1, :_ENDINGS], self.target.traits[stop - 1, :_ENDINGS]
        first = self.source.traits[row, _ENDINGS:], self.target.traits[column, _ENDINGS:]
        inner = (
            _between(self.source.traits[:, :_ENDINGS], row, end - 1)
            + _between(self.target.traits[:, :_ENDINGS], column, stop - 1),
            _between(self.source.traits[:, _ENDINGS:], row + 1, end)
            + _between(self.target.traits[:, _ENDINGS:], column + 1, stop),
        )
        for (one, other), within in zip((last, first), inner, strict=True):
            features += *(one * other).T, *abs(one - other).T, *within.T

        for table, our_sizes, their_sizes in self._tables():
            mass = _inside(table, steps)
            sizes = _between(our_sizes, row, end), _between(their_sizes, column, stop)
            covers = np.sqrt(mass / (np.maximum(*sizes) + 1)), np.sqrt(mass / (np.minimum(*sizes) + 1))
            weakest = np.minimum(
                _weakest(table, our_sizes, row, down, column, stop),
                _weakest(table.T, their_sizes, column, across, row, end),
            )
            features += mass / 4, np.log1p(mass), *(3 * cover for cover in covers), *weakest
            features += _crossings(table, steps)
        if self.meaning:
            one, other = self.meaning.sums
            cosine = _inside(one @ other.T, steps, floor=None) / (
                _norms(one)[down, row] * _norms(other)[across, column] + 1e-6
            )
            features += 3 * cosine, cosine * (down + across)
            for table, corner in (
                (self.meaning.openings, (row, column)),
                (self.meaning.closings, (end - 1, stop - 1)),
            ):
                features += (
                    2 * np.sqrt(table[corner]),
                    2 * np.sqrt(abs(_inside(table, steps) - table[corner])),
                )
            for side, (member, other_member) in enumerate(((row, column), (end - 1, stop - 1))):
                held = (
                    _held(self.meaning.ends[0, side], member, column, stop),
                    _held(self.meaning.ends[1, side].T, other_member, row, end),
                )
                features += *np.minimum(*held), *np.maximum(*held)
        return np.stack(features, dtype=np.float32).T

    def of_gaps(self) -> Floats:
        """[source and then target sentences, features], for leaving each one out."""
        sides = []
        for number, side in enumerate((self.source, self.target)):
            features = [
                np.log1p(side.lengths) - 4,
                np.minimum(side.lengths / 100, 6),
                side.letters,
                *side.traits.T,
            ]
            for table, *sizes in self._tables():
                best = np.sqrt(table.max(1 - number) / (sizes[number] + 1))
                features += np.minimum(sizes[number] / 20, 6), 3 * best
            sides.append(np.stack(features, axis=1, dtype=np.float32))
        return np.concatenate(sides)


def _between(values: Floats | Ints, start: Ints, end: Ints) -> Floats:
    totals = np.insert(np.cumsum(values, axis=0, dtype=np.float32), 0, 0, axis=0)
    sums: Floats = totals[end] - totals[start]
    return sums


def _inside(table: Floats, steps: Steps, floor: float | None = 0) -> Floats:
    totals = np.pad(table.cumsum(0, dtype=np.float64).cumsum(1), ((1, 0), (1, 0)))
    row, column, end, stop = steps.row, steps.column, steps.row + steps.down, steps.column + steps.across
    sums: Floats = totals[end, stop] - totals[row, stop] - totals[end, column] + totals[row, column]
    return sums if floor is None else sums.clip(floor)


def _crossings(table: Floats, steps: Steps) -> tuple[Floats, Floats]:
    """What a link's end cuts apart, and the least that splitting the link in two would."""
    padded = np.pad(table, 1)
    cuts = np.sqrt(padded[:-1, 1:] + padded[1:, :-1])  # [places]
    least = np.full(len(steps.row), 4, np.float32)
    for down, across in product(range(1, 4), repeat=2):
        links = np.flatnonzero((steps.down > down) & (steps.across > across))
        least[links] = np.minimum(least[links], cuts[steps.row[links] + down, steps.column[links] + across])
    splittable = np.minimum(steps.down, steps.across) > 1
    return cuts[steps.row + steps.down, steps.column + steps.across], least * splittable


def _held(table: Floats, member: Ints, start: Ints, end: Ints) -> Floats:
    """How much of a sentence's mass is inside the link, and how much in the sentences just beside it."""
    totals = np.pad(np.pad(table, ((0, 0), (1, 1))).cumsum(1), ((0, 0), (1, 0)))
    inside = totals[member, end + 1] - totals[member, start + 1]
    beside = totals[member, end + 2] - totals[member, start] - inside
    held: Floats = 1.5 * np.sqrt(np.abs([inside, beside]))
    return held


def _weakest(table: Floats, sizes: Floats | Ints, row: Ints, down: Ints, column: Ints, stop: Ints) -> Floats:
    """Of a link's sentences on one side: the least mass, share of its size and share of all its mass."""
    totals = np.pad(table.cumsum(1), ((0, 0), (1, 0)))
    least = np.full((3, len(row)), np.inf, np.float32)
    for offset in range(int(down.max(initial=0))):
        links = np.flatnonzero(down > offset)
        member = row[links] + offset
        mass = totals[member, stop[links]] - totals[member, column[links]]
        # Far from the link, shared words are chance.
        near = (
            totals[member, np.minimum(stop[links] + 4, table.shape[1])]
            - totals[member, np.maximum(column[links] - 4, 0)]
        )
        measures = np.log1p(mass), 3 * np.sqrt(mass / (sizes[member] + 1)), 2 * (mass + 0.05) / (near + 0.2)
        least[:, links] = np.minimum(least[:, links], measures)
    return least


def _norms(vectors: Floats) -> Floats:
    """[sentences in a run, its first]: the length of the run's sum."""
    norms, total = np.zeros((max(map(max, SHAPES)) + 1, len(vectors)), np.float32), np.zeros_like(vectors)
    for count in range(1, min(len(norms), len(vectors) + 1)):
        total[: len(vectors) - count + 1] += vectors[count - 1 :]
        norms[count] = np.linalg.norm(total, axis=1)
    return norms
