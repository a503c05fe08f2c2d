"""Greedy decoding that keeps its keys, and short forks from it that read them."""

import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy
import torch
from torch import Tensor

from workbench.engines.decoder import Fork, Hypothesis, Viable
from workbench.engines.neural.network import Network
from workbench.engines.neural.tree import Outputs, likeliest

RIVALS = 5  # the likeliest pieces of a step, the one taken among them
MARGIN, FLOOR = 2.5, -4.5  # a runner-up is this near the piece taken, and above this log-probability
STEPS, BEHIND = 9, 2.5  # a fork is dropped after so many steps, or so many nats behind
_REACH = 7  # pieces by which what a fork replaces may be longer than the fork
_RUN = 8  # slots that a path takes at a time; scattered keys take twice as long to read
_SEATS = 192  # forks that step together
_SPACE = "▁"
_SILENT = ("</s>", "<unk>", "<pad>")

_Odds = list[tuple[float, int]]  # pieces, each after its log-probability


@dataclass(slots=True)
class _Path:
    """A sentence's greedy translation, or a fork of it."""

    sentence: int
    start: int = 0
    pieces: list[int] = field(default_factory=list)  # with the end token
    odds: list[float] = field(default_factory=list)

    def take(self, odds: float, piece: int) -> None:
        self.pieces.append(piece)
        self.odds.append(odds)


class Thicket:
    """A batch's greedy paths, and the keys that their forks need."""

    def __init__(
        self,
        network: Network,
        outputs: Outputs,
        sources: list[list[int]],
        limits: list[int],
        *,
        opening: list[int],
        end: int,
        listing: Sequence[str],
        given: list[list[int]],
    ) -> None:
        """`opening` is the start token and any forced ones; `limits` leave those out.

        With `given` pieces, each path takes those in place of the likeliest, as far as they can be written.
        """
        self._network, self._outputs, self._limits = network, outputs, limits
        self._opening, self._end, self._listing = opening, end, listing
        self._source = network.encode(sources)
        # Growing holds two copies for a moment, while on a CPU room that is never written takes no memory.
        growth = 2.0 if network.arithmetic.on_host else 1.25
        room = sum(int(growth * len(source)) + _RUN // 2 for source in sources)
        self._keys = network.shelf(room + _SEATS * STEPS)
        self._slots = numpy.full((len(sources), len(opening) + max(limits) + max(_RUN, STEPS)), -1)
        self._filled = 0
        self._paths = [_Path(sentence) for sentence in range(len(sources))]
        self._runners_up: list[_Path] = []
        self._forking = threading.Lock()
        for position, piece in enumerate(opening[:-1]):
            every = list(range(len(sources)))
            self._step(
                every, [piece] * len(every), [position] * len(every), self._claim(self._paths, position)
            )
        if any(given):
            self._retrace(given)
        else:
            self._decode()
        # A path that never ends is a loop, which no fork mends.
        sound = (each for each in self._runners_up if self._has_ended(self._paths[each.sentence]))
        self._runners_up = sorted(sound, key=lambda each: each.sentence)

    def hypothesis(self, sentence: int) -> Hypothesis:
        path = self._paths[sentence]
        return Hypothesis(self._named(path.pieces), sum(path.odds) / len(path.odds), self._has_ended(path))

    def forks(self, viable: Viable) -> Iterator[tuple[int, Fork]]:
        """With their sentences. When a fork is over, the next takes its seat, so steps stay large."""

        def is_viable(fork: _Path) -> bool:
            lag = self._paths[fork.sentence].odds[fork.start] - fork.odds[0]
            return viable(fork.sentence, fork.start, self._named(fork.pieces), lag)

        born = (_Path(each.sentence, each.start, each.pieces[:], each.odds[:]) for each in self._runners_up)
        waiting = filter(is_viable, born)
        slots = numpy.full((_SEATS, self._slots.shape[1]), -1)
        seated: dict[int, _Path] = {}
        with self._forking:
            self._keys.reserve(self._filled + _SEATS * STEPS)
            while True:
                free = [seat for seat in range(_SEATS) if seat not in seated]
                for seat, fork in zip(free, waiting, strict=False):
                    shared = len(self._opening) + fork.start
                    seated[seat], slots[seat] = fork, self._slots[fork.sentence]
                    slots[seat, shared : shared + STEPS] = self._filled + seat * STEPS + numpy.arange(STEPS)
                if not seated:
                    return
                self._lengthen(list(seated.values()), slots[list(seated)], 1)
                for seat, fork in list(seated.items()):
                    if stop := self._rejoining(fork):
                        yield fork.sentence, self._finished(fork, stop)
                    if stop or not (self._has_hope(fork) and is_viable(fork)):
                        del seated[seat]

    def _decode(self) -> None:
        going = self._paths
        while going:
            slots = self._claim(going, len(self._opening) - 1 + len(going[0].pieces))
            for path, rivals in zip(going, self._lengthen(going, slots, RIVALS), strict=True):
                self._note(path, rivals)
            going = [
                path
                for path in going
                if not self._has_ended(path) and len(path.pieces) < self._limits[path.sentence]
            ]

    def _retrace(self, given: list[list[int]]) -> None:
        """The pieces are known, so all of a path's places are rows of one step, or of a few."""
        given = [pieces[:limit] or [self._end] for pieces, limit in zip(given, self._limits, strict=True)]
        columns = {piece: k for k, piece in reversed(list(enumerate(self._outputs.pieces.tolist())))}
        first = len(self._opening) - 1
        for at in range(max(map(len, given))):
            self._claim([path for path in self._paths if at < len(given[path.sentence])], first + at)
        places = [(sentence, at) for sentence, pieces in enumerate(given) for at in range(len(pieces))]
        for start in range(0, len(places), _SEATS):
            rows = places[start : start + _SEATS]
            sentences = [sentence for sentence, _ in rows]
            newest = [given[sentence][at - 1] if at else self._opening[-1] for sentence, at in rows]
            states = self._step(sentences, newest, [first + at for _, at in rows], self._slots[sentences])
            every = self._outputs(states, self._tensor(sentences))
            values, best = likeliest(every, RIVALS)
            wanted = self._tensor([columns.get(given[sentence][at], -1) for sentence, at in rows])[:, None]
            can = (wanted >= 0) & every.gather(1, wanted.clamp(min=0)).isfinite()
            taken = torch.where(can, wanted, best[:, :1])
            found = self._listed(torch.cat([every.gather(1, taken), values], 1), torch.cat([taken, best], 1))
            for (sentence, at), (own, *rivals) in zip(rows, found, strict=True):
                path = self._paths[sentence]
                if path.pieces == given[sentence][:at]:
                    path.take(*own)
                    self._note(path, [each for each in rivals if each[1] != own[1]])

    def _note(self, path: _Path, rivals: _Odds) -> None:
        """Keep the rivals of a path's newest piece that came near it."""
        self._runners_up += [
            _Path(path.sentence, len(path.pieces) - 1, [piece], [odds])
            for odds, piece in rivals
            if odds > FLOOR and odds > path.odds[-1] - MARGIN
            if self._listing[piece] not in _SILENT and not self._has_ended(path)
        ]

    def _claim(self, paths: list[_Path], position: int) -> numpy.ndarray:
        """The paths' slots, as far as this position at least. Each gets a run of them at a time."""
        sentences = [path.sentence for path in paths]
        if position % _RUN == 0:
            fresh = numpy.arange(self._filled, self._filled + _RUN * len(paths))
            self._slots[sentences, position : position + _RUN] = fresh.reshape(-1, _RUN)
            self._filled += len(fresh)
            self._keys.reserve(self._filled)
        return self._slots[sentences]

    def _lengthen(self, paths: list[_Path], slots: numpy.ndarray, count: int) -> list[_Odds]:
        """Add each path's likeliest piece. Gives the others of the `count` likeliest, with their odds."""
        sentences = [path.sentence for path in paths]
        newest = [(path.pieces or self._opening)[-1] for path in paths]
        positions = [len(self._opening) - 1 + path.start + len(path.pieces) for path in paths]
        states = self._step(sentences, newest, positions, slots)
        found = self._listed(*likeliest(self._outputs(states, self._tensor(sentences)), count))
        for path, own in zip(paths, found, strict=True):
            path.take(*own[0])
        return [own[1:] for own in found]

    def _listed(self, values: Tensor, columns: Tensor) -> list[_Odds]:
        rows = zip(values.tolist(), self._outputs.pieces[columns].tolist(), strict=True)
        return [list(zip(*row, strict=True)) for row in rows]

    def _step(
        self, sentences: list[int], pieces: list[int], positions: list[int], slots: numpy.ndarray
    ) -> Tensor:
        """The decoder's states. `slots` [R, K] are by position, and hold the new pieces' own."""
        decoder, here = self._network.decoder, self._tensor(positions)[:, None]
        every = torch.arange(max(positions) + 1, device=here.device)[None]
        seen = torch.where(every <= here, self._tensor(slots[:, : every.shape[1]]), -1)
        own = self._keys.attention(seen, decoder.bias(every - here), seen.gather(1, here)[:, 0])
        source = self._source.attention(self._tensor(sentences))
        return decoder(decoder.embed(self._tensor(pieces), here[:, 0]), own, source)

    def _rejoining(self, fork: _Path) -> int | None:
        """Where in its greedy path the fork has run into it, or into its end."""
        pieces = self._paths[fork.sentence].pieces
        if self._has_ended(fork):
            return len(pieces)
        if len(fork.pieces) <= 2 or self._listing[fork.pieces[-1]][0].isalpha():
            return None
        last, furthest = fork.pieces[-2:], min(len(pieces), fork.start + len(fork.pieces) + _REACH)
        return next(
            (stop for stop in range(fork.start + 2, furthest + 1) if pieces[stop - 2 : stop] == last), None
        )

    def _has_hope(self, fork: _Path) -> bool:
        length = fork.start + len(fork.pieces)
        # The greedy path is charged one piece more, unless the fork has yet to write more than one.
        bare = len(fork.pieces) == 2 and self._listing[fork.pieces[0]] == _SPACE
        stop = fork.start + 1 if bare else length + 1
        behind = sum(self._paths[fork.sentence].odds[fork.start : stop]) - sum(fork.odds)
        return len(fork.pieces) <= STEPS and behind < BEHIND and length < self._limits[fork.sentence]

    def _finished(self, fork: _Path, stop: int) -> Fork:
        loss = sum(self._paths[fork.sentence].odds[fork.start : stop]) - sum(fork.odds)
        return Fork(fork.start, stop - self._has_ended(fork), self._named(fork.pieces), loss)

    def _has_ended(self, path: _Path) -> bool:
        return path.pieces[-1] == self._end

    def _named(self, pieces: list[int]) -> tuple[str, ...]:
        return tuple(self._listing[piece] for piece in pieces if piece != self._end)

    def _tensor(self, numbers: list[int] | numpy.ndarray) -> Tensor:
        return torch.from_numpy(numpy.asarray(numbers)).to(self._network.arithmetic.device)
