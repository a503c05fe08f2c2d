"""The `Decoder` on torch, for any device."""

import hashlib
import json
import math
import threading
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cached_property
from pathlib import Path
from typing import TypeVar

import numpy
import torch
from torch import Tensor

from workbench.devices.memory import is_out_of_memory, shrinking, too_little_memory
from workbench.engines.decoder import (
    RESUMING_BEAMS,
    Exploration,
    Fork,
    Hypothesis,
    Pieces,
    Viable,
    honest_length,
)
from workbench.engines.neural.arithmetic import Arithmetic, Linear
from workbench.engines.neural.forks import Thicket
from workbench.engines.neural.network import Network
from workbench.engines.neural.placement import arithmetic_on, batch_pieces, relieve
from workbench.engines.neural.searches import Batch, Beams, Chooser, Samples
from workbench.engines.neural.tree import Outputs, Shortlist, Tree
from workbench.engines.neural.weights import Converted, read_converted
from workbench.engines.search import BEAM, DIVERSE, TOP_K, TOP_P, WIDE, Search
from workbench.errors import CopiaError

GROUPS, GROUP_BEAMS, STRENGTH = 3, 7, 0.5
SAMPLES, MOST, MASS = 10, 10, 0.9

_SHORTEST = 12  # pieces that a sentence counts as on a GPU, where each row's logits take as much room
_READING = 16  # a piece that is scored holds all its logits, and counts as so many
_EXPLORING = 0.25  # greedy paths are not padded, so more of them fit

T = TypeVar("T")
Turn = AbstractContextManager[object]
_Pair = tuple[Pieces, Pieces]  # a source, and its translation or the beginning of it


class TorchDecoder:
    """Runs a converted model, or its folder.

    `target_start` is M2M100's language token. With a `shortlist`, a search writes only those pieces
    and the ones in its own source.
    """

    def __init__(
        self,
        model: Path | Converted,
        max_pieces: int,
        target_start: Pieces = (),
        shortlist: Collection[str] = (),
        device: str | Arithmetic = "cpu",
    ) -> None:
        model = read_converted(model) if isinstance(model, Path) else model
        arithmetic = arithmetic_on(device, overflows=model.overflows)
        # A GPU has one queue anyway, and a batch that is halved must not lose its room to another thread's.
        self._turn: Turn = nullcontext() if arithmetic.on_host else threading.RLock()
        with _working(self._turn):
            self._network, self._device = Network(model.weights, arithmetic), arithmetic.device
        self._max_pieces, self._target_start = max_pieces, tuple(target_start)
        self._budget = batch_pieces(self._device, self._network.piece_bytes)
        self._listing, self._unknown = model.targets, model.unknown
        self._sources = {piece: index for index, piece in enumerate(model.sources)}
        self._targets = {piece: index for index, piece in enumerate(self._listing)}
        self._start, self._end = self._targets[model.start], self._targets[model.end]
        listed = {self._targets[piece] for piece in shortlist} or set(range(len(self._listing)))
        self._listed = frozenset(listed | {self._end})

    def decode(self, sentences: Sequence[Pieces], search: Search) -> list[tuple[Hypothesis, ...]]:
        found = self._search([(each, ()) for each in sentences], _chooser(search), seed=search.seed)
        return [hypotheses[: search.candidates] for hypotheses in found]

    def explore(self, sentences: Sequence[Pieces], given: Sequence[Pieces] = ()) -> Exploration:
        forced = self._forced(())

        def run(batch: list[_Pair]) -> list[tuple[Thicket, int]]:
            sources = [source for source, _ in batch]
            thicket = Thicket(
                self._network,
                self._outputs(sources),
                [self._numbers(source, self._sources) for source in sources],
                [self._limit(source, forced, None) - len(forced) for source in sources],
                opening=[self._start, *forced],
                end=self._end,
                listing=self._listing,
                given=[self._numbers(own, self._targets) + [self._end] * bool(own) for _, own in batch],
            )
            return [(thicket, row) for row in range(len(batch))]

        pairs = list(zip(sentences, given or [()] * len(sentences), strict=True))
        return _Exploration(self._in_batches(run, pairs, _EXPLORING), self._network, self._turn)

    def complete(
        self, pairs: Sequence[_Pair], beams: int = 1, most: int | None = None
    ) -> list[tuple[str, ...] | None]:
        end = (self._listing[self._end],)
        found = self._search(pairs, Beams(beams, beams), most=most)
        return [each[0].pieces + end * each[0].finished if each else None for each in found]

    def resume(self, source: Pieces, beginnings: Sequence[Pieces]) -> list[tuple[str, ...] | None]:
        return self.complete([(source, begun) for begun in beginnings], RESUMING_BEAMS)

    def score(self, pairs: Sequence[_Pair]) -> list[tuple[float, ...]]:
        def run(batch: list[_Pair]) -> list[tuple[float, ...]]:
            odds = self._read(batch)[:, :-1]
            targets = self._padded([self._numbers(target, self._targets) for _, target in batch])
            scores = odds.gather(2, targets.clamp(min=0)[:, :, None])[:, :, 0].tolist()
            return [tuple(row[: len(target)]) for row, (_, target) in zip(scores, batch, strict=True)]

        return [each or () for each in self._in_batches(run, pairs, _READING)]

    def foresee(self, source: Pieces, begun: Pieces, last: int) -> list[Sequence[float]]:
        with _working(self._turn):
            return list(self._read([(source, begun)])[0, len(begun) - last :].tolist())

    def _read(self, pairs: list[_Pair]) -> Tensor:
        """Every piece's log-probability at each place in the translations, and after them: [S, W, V]."""
        source = self._network.encode([self._numbers(each, self._sources) for each, _ in pairs])
        given = [[self._start, *self._forced(target)] for _, target in pairs]
        logits = self._whole_output(self._network.read(source, self._padded(given)))
        return (
            logits.float()
            .log_softmax(1)
            .view(len(pairs), -1, len(self._listing))[:, len(self._target_start) :]
        )

    def _search(
        self, pairs: Sequence[_Pair], chooser: Chooser, seed: int = 0, most: int | None = None
    ) -> list[tuple[Hypothesis, ...]]:
        def run(batch: list[_Pair]) -> list[tuple[Hypothesis, ...]]:
            sources = [source for source, _ in batch]
            forced = [self._forced(begun) for _, begun in batch]
            limits = [self._limit(*each, most) for each in zip(sources, forced, strict=True)]
            steps = max(limits)
            if isinstance(chooser, Samples):
                chances = numpy.stack([_chances(seed, source, steps, chooser.width) for source in sources])
            else:
                chances = numpy.empty((len(sources), 0, chooser.width), numpy.float32)
            state = Batch.begin(
                self._start,
                self._padded(forced, steps),
                torch.tensor(limits, device=self._device)[:, None],
                torch.from_numpy(chances).to(self._device),
                chooser,
            )
            encoded = self._network.encode(
                [self._numbers(s, self._sources) for s in sources], steady=isinstance(chooser, Samples)
            )
            tree = Tree(self._network, encoded, self._outputs(sources), chooser.width)
            return [
                self._hypotheses([row[len(forced[index]) :] for row in ended], scores)
                for index, ended, scores in sorted(chooser.run(tree, state, self._end))
            ]

        return [each or () for each in self._in_batches(run, pairs, chooser.width)]

    def _outputs(self, sources: list[Pieces]) -> Outputs:
        return Outputs(
            self._network, self._shortlist, [self._numbers(each, self._targets) for each in sources]
        )

    @cached_property
    def _shortlist(self) -> Shortlist:
        return Shortlist(self._network, self._listed)

    @cached_property
    def _whole_output(self) -> Linear:
        return self._network.output(slice(None))

    def _hypotheses(self, ended: list[list[int]], scores: list[float]) -> tuple[Hypothesis, ...]:
        """The distinct ones, best first."""
        found: dict[tuple[str, ...], Hypothesis] = {}
        for score, row in sorted(zip(scores, ended, strict=True), reverse=True):
            if math.isfinite(score):
                pieces = tuple(self._listing[number] for number in row if number not in (-1, self._end))
                found.setdefault(pieces, Hypothesis(pieces, score, self._end in row))
        return tuple(found.values())

    def _in_batches(
        self, run: Callable[[list[_Pair]], list[T]], pairs: Sequence[_Pair], rows: float
    ) -> list[T | None]:
        """Longest first. None for a pair that is too long for the model, or for the memory even alone."""
        lengths = [max(len(source), len(self._target_start) + len(target) + 1) for source, target in pairs]
        least = 1 if self._device.type == "cpu" else _SHORTEST
        costs = {
            index: math.ceil(rows * max(least, lengths[index]))
            for index in sorted(range(len(pairs)), key=lambda index: -lengths[index])
            if pairs[index][0] and lengths[index] <= self._max_pieces
        }
        with _working(self._turn):
            relieve(self._device)
            results = dict(
                shrinking(
                    lambda batch: run([pairs[k] for k in batch]), costs, self._budget, self._network.make_room
                )
            )
        return [results.get(index) for index in range(len(pairs))]

    def _limit(self, source: Pieces, forced: list[int], most: int | None) -> int:
        return min(len(forced) + most if most else honest_length(source, len(forced)), self._max_pieces)

    def _forced(self, begun: Pieces) -> list[int]:
        return self._numbers([*self._target_start, *begun], self._targets)

    def _numbers(self, pieces: Pieces, numbers: dict[str, int]) -> list[int]:
        return [numbers.get(piece, numbers[self._unknown]) for piece in pieces]

    def _padded(self, rows: list[list[int]], length: int = 0) -> Tensor:
        length = length or max(map(len, rows))
        padded = [row + [-1] * (length - len(row)) for row in rows]
        return torch.tensor(padded, dtype=torch.long, device=self._device)


class _Exploration:
    def __init__(self, places: list[tuple[Thicket, int] | None], network: Network, turn: Turn) -> None:
        self._network, self._turn = network, turn
        self.hypotheses: list[tuple[Hypothesis, ...]] = [() for _ in places]
        self._indices: dict[Thicket, dict[int, int]] = {}  # of each batch's sentences
        for index, place in enumerate(places):
            if place:
                thicket, row = place
                self.hypotheses[index] = (thicket.hypothesis(row),)
                self._indices.setdefault(thicket, {})[row] = index

    def forks(self, viable: Viable) -> list[list[Fork]]:
        found: list[list[Fork]] = [[] for _ in self.hypotheses]

        def gather(thicket: Thicket, indices: dict[int, int]) -> None:
            # A second failure with nothing else on the GPU is final.
            for last in (False, True):
                try:
                    forks = list(thicket.forks(lambda row, *rest: viable(indices[row], *rest)))
                    break
                except RuntimeError as error:
                    if last or not is_out_of_memory(error):
                        raise
                self._network.make_room()
            for row, fork in forks:
                found[indices[row]].append(fork)

        with _working(self._turn):
            for thicket, indices in self._indices.items():
                gather(thicket, indices)
        return [sorted(forks, key=lambda fork: (fork.start, fork.loss)) for forks in found]


@contextmanager
def _working(turn: Turn) -> Iterator[None]:
    """One thread a call: steps are too small to share, and OpenMP spins while it waits for a core."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        with turn, torch.inference_mode():
            yield
    except RuntimeError as error:
        if is_out_of_memory(error):  # outside a batch, so there is nothing to shrink
            raise too_little_memory() from error
        raise
    finally:
        torch.set_num_threads(threads)


def _chooser(search: Search) -> Chooser:
    samples = max(SAMPLES, search.candidates)
    if search.kind in (BEAM, WIDE):
        return Beams(search.width, max(search.width, search.candidates))
    if search.kind == DIVERSE:
        beams = max(GROUP_BEAMS, -(-search.candidates // GROUPS))
        return Beams(beams, beams, GROUPS, STRENGTH)
    if search.kind == TOP_K:
        return Samples(samples, most=MOST)
    if search.kind == TOP_P:
        return Samples(samples, mass=MASS)
    raise CopiaError(f"Copia has no search called {search.kind!r}; use beam, wide, diverse, top-k or top-p.")


def _chances(seed: int, source: Pieces, steps: int, width: int) -> numpy.ndarray:
    """Drawn on the host from the seed and the sentence alone, so that no batch or device changes them."""
    digest = hashlib.sha256(json.dumps([seed, *source]).encode()).digest()
    return numpy.random.default_rng(int.from_bytes(digest)).random((steps, width), numpy.float32)
