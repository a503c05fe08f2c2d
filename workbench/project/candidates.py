"""Every candidate of every run. Reads see the current run's."""

from collections.abc import Iterator, Mapping, MutableMapping, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

from sqlite_utils import Database

from workbench.book.candidate import Candidate, Flag
from workbench.project.columns import LIVE, stored_text, text_columns

_ANY = "select segment, text, marks, score, pieces, flags from candidates"
_CURRENT = f"{_ANY} where run = (select run from book) and {LIVE}"


def _candidate(row: Any) -> Candidate:
    _, plain, marks, score, pieces, flags = row
    return Candidate(
        stored_text(plain, marks), score, pieces, tuple(map(Flag, flags.split())) if flags else ()
    )


class Offers(MutableMapping[int, Sequence[Candidate]]):
    """Candidates by segment id. Rows become objects when first asked for, so a long book opens quickly."""

    def __init__(self, held: dict[int, Any]) -> None:
        self._held = held  # a list of rows, or a tuple of candidates

    def __getitem__(self, segment: int) -> Sequence[Candidate]:
        if isinstance(held := self._held[segment], list):
            held = self._held[segment] = tuple(map(_candidate, held))
        return tuple(held)

    def __setitem__(self, segment: int, candidates: Sequence[Candidate]) -> None:
        self._held[segment] = tuple(candidates)

    def __delitem__(self, segment: int) -> None:
        del self._held[segment]

    def __contains__(self, segment: object) -> bool:
        return segment in self._held

    def __iter__(self) -> Iterator[int]:
        return iter(self._held)

    def __len__(self) -> int:
        return len(self._held)

    def first(self, segment: int) -> Candidate:
        held = self._held[segment]
        return _candidate(held[0]) if isinstance(held, list) else self[segment][0]

    def unlike(self, other: "Offers") -> dict[int, Sequence[Candidate]]:
        """Those that may have changed since an earlier copy, with none where a segment has lost its own."""
        changed = {s: self[s] for s, held in self._held.items() if held is not other._held.get(s)}
        return changed | dict.fromkeys(other._held.keys() - self._held.keys(), ())

    def copy(self) -> "Offers":
        return Offers(dict(self._held))


class Candidates:
    def __init__(self, db: Database) -> None:
        self._db = db

    def all(self, *, plain_only: bool = False) -> Offers:
        rows = self._db.execute(f"{_CURRENT} {'and rank = 0' * plain_only} order by segment, rank")
        return Offers({segment: list(own) for segment, own in groupby(rows, itemgetter(0))})

    def first(self) -> dict[int, Candidate]:
        """Each translated segment's best sound candidate, or its least bad: the plain rendering."""
        return {row[0]: _candidate(row) for row in self._db.execute(f"{_CURRENT} and rank = 0")}

    def of(self, run: int, segment: int) -> list[Candidate]:
        rows = self._db.execute(f"{_ANY} where run = ? and segment = ? order by rank", (run, segment))
        return list(map(_candidate, rows))

    def add(self, run: int, candidates: Mapping[int, Sequence[Candidate]]) -> None:
        """Two commands may finish the same batch; the second changes nothing."""
        self._db.conn.executemany(
            "insert or ignore into candidates values (?, ?, ?, ?, ?, ?, ?, ?)",
            [
                (run, segment, rank, *text_columns(one.text), one.score, one.pieces, " ".join(one.flags))
                for segment, found in candidates.items()
                for rank, one in enumerate(found)
            ],
        )

    def replace(self, run: int, candidates: Mapping[int, Sequence[Candidate]]) -> None:
        rows = [(segment, run) for segment in candidates]
        self._db.conn.executemany("delete from candidates where segment = ? and run = ?", rows)
        self.add(run, candidates)
