"""How much of one sentence's meaning another holds, judged piece by piece from an encoder's vectors."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from workbench.align.lattice import Band, Floats, Ints
from workbench.progress import Job, Progress

Embed = Callable[[Sequence[str]], Sequence[Floats]]
"""For each sentence, [pieces, width], with at least one piece."""

_AT_ONCE = 6000  # characters embedded between two reports of progress
_HELD = 400  # sentences whose vectors are kept
_ALIKE = 0.3  # the cosine at which a piece is as likely matched as not
_SHARPNESS = 25
_CONTEXT = 0.1
_END = 6  # pieces that count as a sentence's opening or its close
_REACH = 2  # sentences beyond the band whose pieces still compete


@dataclass(frozen=True, slots=True)
class Meaning:
    matched: Floats  # [source, target]: pieces that choose each other
    strong: Floats  # the same, each weighed by how alike the two are
    openings: Floats  # the part of `matched` that is near the start of both sentences
    closings: Floats  # and near the end of both
    ends: Floats  # [whose sentence, its opening or its close, source, target]: the part from there
    pieces: tuple[Ints, Ints]  # how many each sentence has
    sums: tuple[Floats, Floats]  # [sentences, width]


class Vectors:
    """One text's vectors, made when they are needed and kept only for a while."""

    def __init__(self, sentences: Sequence[str], embed: Embed) -> None:
        self._sentences, self._embed = sentences, embed
        self._kept: dict[int, Floats] = {}

    def of(self, span: slice, progress: Progress) -> Job[list[Floats]]:
        wanted = range(len(self._sentences))[span]
        self._kept = {
            index: vector
            for index, vector in self._kept.items()
            if index >= wanted.stop - _HELD or index in wanted
        }
        lengths = {index: len(self._sentences[index]) for index in wanted if index not in self._kept}
        missing = np.array(sorted(lengths, key=lambda index: lengths[index]), np.int64)
        turns = np.cumsum(sorted(lengths.values())) // _AT_ONCE
        for turn in np.unique(turns):
            batch = missing[turns == turn].tolist()
            self._kept.update(zip(batch, self._embed([self._sentences[k] for k in batch]), strict=True))
            yield progress
        return [self._kept[index] for index in wanted]

    def passages(self, size: int) -> Job[Floats]:
        """[passages, width]: the mean piece of each `size` sentences, less the text's own mean."""
        means, stride = [], max(_HELD // size, 1) * size
        for start in range(0, len(self._sentences), stride):
            progress = Progress("Reading for meaning", start, len(self._sentences), "sentences")
            vectors = yield from self.of(slice(start, start + stride), progress)
            means += [
                np.concatenate(vectors[k : k + size]).mean(0, np.float32)
                for k in range(0, len(vectors), size)
            ]
        table = np.stack(means)
        passages: Floats = table - table.mean(0)
        return passages


def centred(vectors: Sequence[Floats]) -> tuple[Floats, Ints]:
    """All pieces at unit length, less the mean that marks their language; and where each sentence begins."""
    pieces = np.concatenate(vectors, dtype=np.float32)
    pieces -= pieces.sum(0) / (len(pieces) + 10)
    pieces /= np.sqrt(np.einsum("ij,ij->i", pieces, pieces))[:, None] + 1e-6
    return pieces, np.cumsum([0, *map(len, vectors)])


def _in_context(cosines: Floats) -> Floats:
    """Raised where the neighbours match too, which tells one "the" from the next."""
    padded = np.pad(np.maximum(cosines - _ALIKE / 2, 0), 2)
    before = np.maximum(
        np.maximum(padded[1:-3, 1:-3], padded[:-4, 1:-3]), np.maximum(padded[1:-3, :-4], padded[:-4, :-4])
    )
    after = np.maximum(
        np.maximum(padded[3:-1, 3:-1], padded[4:, 3:-1]), np.maximum(padded[3:-1, 4:], padded[4:, 4:])
    )
    raised: Floats = cosines + _CONTEXT * (before + after)
    return raised


def _nearness(starts: Ints) -> Floats:
    """[2, pieces]: how near each piece is to its sentence's start, and to its end."""
    places, counts = np.arange(starts[-1]), np.diff(starts)
    distances = places - np.repeat(starts[:-1], counts), np.repeat(starts[1:], counts) - 1 - places
    nearness: Floats = np.exp(-np.array(distances, np.float32) / _END)
    return nearness


def compare(source: Sequence[Floats], target: Sequence[Floats], band: Band) -> Meaning:
    (ours, rows), (theirs, columns) = centred(source), centred(target)
    rivals = np.ones(len(theirs), np.float32)
    blocks = []
    for row in range(len(source)):
        low, high = max(band.low[row] - _REACH, 0), min(band.high[row + 1] + _REACH, len(target))
        span = slice(columns[low], columns[high])
        cosines = _in_context(ours[rows[row] : rows[row + 1]] @ theirs[span].T)
        rivals[span] += np.exp(_SHARPNESS * (cosines - _ALIKE)).sum(0)
        blocks.append((low, high, span, cosines))
    our_ends, their_ends = _nearness(rows), _nearness(columns)
    matched, strong, openings, closings = np.zeros((4, len(source), len(target)), np.float32)
    ends = np.zeros((2, 2, len(source), len(target)), np.float32)
    for row, (low, high, span, cosines) in enumerate(blocks):
        odds = np.exp(_SHARPNESS * (cosines - _ALIKE))
        shares = odds / np.sqrt(1 + odds.sum(1, keepdims=True)) / np.sqrt(rivals[span])
        starts = columns[low:high] - columns[low]
        matched[row, low:high] = np.add.reduceat(shares.sum(0), starts)
        strong[row, low:high] = np.add.reduceat((2 * shares * shares * cosines.clip(0)).sum(0), starts)
        near = our_ends[:, rows[row] : rows[row + 1]] @ shares
        both = near * their_ends[:, span]
        openings[row, low:high], closings[row, low:high] = np.add.reduceat(both, starts, axis=1)
        ends[:, :, row, low:high] = np.add.reduceat(
            [near, shares.sum(0) * their_ends[:, span]], starts, axis=2
        )
    sums = np.add.reduceat(ours, rows[:-1]), np.add.reduceat(theirs, columns[:-1])
    return Meaning(matched, strong, openings, closings, ends, (np.diff(rows), np.diff(columns)), sums)
