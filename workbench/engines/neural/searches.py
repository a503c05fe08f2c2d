"""Beam search, diverse beam search and sampling: which pieces a batch's hypotheses take at each step."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, fields

import torch
from torch import Tensor

from workbench.engines.neural.attention import Rows
from workbench.engines.neural.tree import STRIDE, Tree, likeliest

_NUCLEUS = 32  # pieces looked at first; few nuclei hold more


@dataclass(slots=True)
class Batch:
    """Where a search stands. Every tensor has a row for each sentence still in it; -1 pads pieces."""

    forced: Tensor  # [S, steps]: the pieces that a sentence must begin with
    limits: Tensor  # [S, 1]: the most pieces, forced ones included
    chances: Tensor  # [S, steps, W]: a sampler's random numbers
    parents: Tensor  # [S, W]
    pieces: Tensor  # [S, W]: the newest
    written: Tensor  # [S, W, steps]
    totals: Tensor  # [S, W]: log-probabilities; minus infinity for a row that is not alive
    penalties: Tensor  # [S, W]: what a beam has paid for following other groups
    ended: Tensor  # [S, places, steps]
    scores: Tensor  # [S, places]: of those ended; minus infinity for an empty place

    @classmethod
    def begin(cls, start: int, forced: Tensor, limits: Tensor, chances: Tensor, search: "Chooser") -> "Batch":
        (count, steps), width = forced.shape, search.width
        totals = chances.new_full((count, width), -math.inf)
        totals[:, :: search.siblings] = 0
        return cls(
            forced,
            limits,
            chances,
            parents=forced.new_zeros(count, width),
            pieces=forced.new_full((count, width), start),
            written=forced.new_full((count, width, steps), -1),
            totals=totals,
            penalties=torch.zeros_like(totals),
            ended=forced.new_full((count, search.places, steps), -1),
            scores=totals.new_full((count, search.places), -math.inf),
        )

    def only(self, sentences: Tensor) -> "Batch":
        return Batch(*(getattr(self, field.name)[sentences] for field in fields(self)))

    @property
    def alive(self) -> Tensor:
        return self.totals > -math.inf

    def extended(self, parents: Tensor, pieces: Tensor, step: int) -> Tensor:
        written = self.written.gather(1, parents[:, :, None].expand(-1, -1, self.written.shape[2]))
        written[:, :, step] = pieces
        return written

    def means(self, totals: Tensor, step: int) -> Tensor:
        return totals / (self.forced[:, : step + 1] < 0).sum(1, keepdim=True).clamp(min=1)


class Chooser(ABC):
    width: int  # rows a sentence
    siblings: int  # rows that grow from one root
    places: int  # for hypotheses that have ended

    @abstractmethod
    def choose(self, batch: Batch, odds: Tensor, rows: Rows, names: Tensor, end: int, step: int) -> None:
        """Move the batch on a step. `names` gives the piece of each column of `odds`."""

    def run(self, tree: Tree, batch: Batch, end: int) -> Iterator[tuple[int, list[list[int]], list[float]]]:
        """Each sentence's number, hypotheses and their scores, as it finishes."""
        steps = batch.forced.shape[1]
        for step in range(steps):
            odds, rows = tree.grow(batch.parents, batch.pieces, batch.alive)
            self.choose(batch, odds, rows, tree.outputs.pieces, end, step)
            if (step + 1) % STRIDE and step + 1 < steps and (not odds.is_cpu or batch.alive.any()):
                continue
            going = batch.alive.any(1)
            # Most of a row is padding for the longest sentence's limit, which Python would be slow to read.
            ended, over = batch.ended[:, :, : step + 1], (~going).nonzero()[:, 0]
            done = (each[over].tolist() for each in (tree.sentences, ended, batch.scores))
            yield from zip(*done, strict=True)
            kept = going.nonzero()[:, 0]
            if not len(kept):
                return
            tree.tidy(kept, batch.parents, batch.alive)
            batch = batch.only(kept)


class Beams(Chooser):
    """Diverse beam search (Vijayakumar et al., 2016), which with one group is plain beam search.

    A beam pays `strength` for each beam of an earlier group that took the same piece at this step.
    A group stops when `quota` of its hypotheses have ended.
    """

    def __init__(self, beams: int, quota: int, groups: int = 1, strength: float = 0) -> None:
        self.width, self.siblings, self.places = groups * beams, beams, groups * quota
        self._groups, self._strength = groups, strength

    def choose(self, batch: Batch, odds: Tensor, rows: Rows, names: Tensor, end: int, step: int) -> None:
        beams, groups = self.siblings, self._groups
        # Enough to leave a group its fill after the end token and every piece that is penalised.
        values, columns = likeliest(odds, self.width + 1)
        values, pieces, count = rows.spread(values), rows.spread(names[columns]), values.shape[1]
        forced = batch.forced[:, step, None, None]
        only_first = torch.where(torch.arange(count, device=odds.device) == 0, 0, -math.inf)
        totals = batch.totals[:, :, None] + torch.where(forced < 0, values, only_first)
        pieces = torch.where(forced < 0, pieces, forced)
        penalties = batch.penalties[:, :, None].repeat(1, 1, count)
        # [S, groups, beams * count]
        totals, pieces, penalties = (each.view(len(each), groups, -1) for each in (totals, pieces, penalties))
        stops = (pieces == end) | (batch.limits[:, :, None] <= step + 1)
        best, going = [], []
        for group in range(groups):
            merits = totals[:, group] - penalties[:, group]
            best.append(merits.topk(beams).indices + group * beams * count)
            merits, chosen = merits.masked_fill(stops[:, group], -math.inf).topk(beams)
            going.append(chosen + group * beams * count)
            if group + 1 < groups:
                counted = (merits > -math.inf) & (forced[:, 0] < 0)
                taken = torch.where(counted, pieces[:, group].gather(1, chosen), -1)
                followed = (pieces[:, group + 1 :, :, None] == taken[:, None, None]).sum(3)
                penalties[:, group + 1 :] += self._strength * followed
        totals, pieces, penalties, stops = (each.flatten(1) for each in (totals, pieces, penalties, stops))

        ending = torch.cat(best, 1)
        scores = batch.means(torch.where(stops, totals, -math.inf).gather(1, ending), step)
        full = self._keep(batch, batch.extended(ending // count, pieces.gather(1, ending), step), scores)
        chosen = torch.cat(going, 1)
        batch.parents, batch.pieces = chosen // count, pieces.gather(1, chosen)
        batch.written = batch.extended(batch.parents, batch.pieces, step)
        batch.penalties = penalties.gather(1, chosen)
        over = stops.gather(1, chosen) | full.repeat_interleave(beams, 1)
        batch.totals = totals.gather(1, chosen).masked_fill(over, -math.inf)

    def _keep(self, batch: Batch, ended: Tensor, scores: Tensor) -> Tensor:
        """Add to each group's best. Gives the groups that have their quota: [S, groups]."""

        def by_group(old: Tensor, new: Tensor) -> Tensor:
            return torch.cat([torch.unflatten(each, 1, (self._groups, -1)) for each in (old, new)], 2)

        scores, order = by_group(batch.scores, scores).topk(self.places // self._groups)
        ended = by_group(batch.ended, ended).gather(2, order[..., None].expand(-1, -1, -1, ended.shape[2]))
        batch.scores, batch.ended = scores.flatten(1), ended.flatten(1, 2)
        return scores[:, :, -1] > -math.inf


class Samples(Chooser):
    """Each piece is drawn from the `most` likeliest, or else from the fewest that hold `mass` together."""

    def __init__(self, count: int, most: int | None = None, mass: float = math.inf) -> None:
        self.width, self.siblings, self.places = count, 1, count
        self._most, self._mass = most, mass

    def choose(self, batch: Batch, odds: Tensor, rows: Rows, names: Tensor, end: int, step: int) -> None:
        owners = rows.spread(torch.arange(len(odds), device=odds.device)).flatten()
        # A GPU takes every piece at once, since asking whether fewer would do means waiting for it.
        count = self._most or (_NUCLEUS if odds.is_cpu else odds.shape[1])
        values, columns = self._draw(odds, owners, batch.chances[:, step].flatten(), count)
        forced = batch.forced[:, step, None]
        batch.pieces = torch.where(forced < 0, names[columns].view_as(batch.pieces), forced)
        batch.parents = torch.arange(self.width, device=odds.device).expand_as(batch.pieces)
        totals = batch.totals + torch.where(forced < 0, values.view_as(batch.totals), 0)
        batch.ended[:, :, step] = torch.where(batch.alive, batch.pieces, -1)
        stops = batch.alive & ((batch.pieces == end) | (batch.limits <= step + 1))
        batch.scores = torch.where(stops, batch.means(totals, step), batch.scores)
        batch.totals = totals.masked_fill(stops, -math.inf)

    def _draw(self, odds: Tensor, owners: Tensor, chances: Tensor, count: int) -> tuple[Tensor, Tensor]:
        """A log-probability and its column for each chance, from the row of `odds` that owns it."""
        values, columns = likeliest(odds, count)
        sums = values.exp().cumsum(1)
        last = (sums < self._mass).sum(1, keepdim=True).clamp(max=sums.shape[1] - 1)
        points = chances[:, None] * sums.gather(1, last)[owners]
        places = (sums[owners] < points).sum(1)
        values, columns = values[owners, places], columns[owners, places]
        if not self._most and count < odds.shape[1] and (short := (sums[:, -1] < self._mass)[owners]).any():
            wider, owners = torch.unique(owners[short], return_inverse=True)
            values[short], columns[short] = self._draw(odds[wider], owners, chances[short], 8 * count)
        return values, columns
