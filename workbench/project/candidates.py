"""Every candidate of every run. Reads see the current run's."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from sqlite_utils import Database

from workbench.book.candidate import Candidate, Flag
from workbench.project.columns import stored_text, text_columns

_CURRENT = (
    "select segment, text, marks, score, pieces, flags from candidates where run = (select run from book)"
)


def _by_segment(rows: Iterable[Any]) -> dict[int, list[Candidate]]:
    found = defaultdict(list)
    for segment, plain, marks, score, pieces, flags in rows:
        found[segment].append(
            Candidate(stored_text(plain, marks), score, pieces, tuple(map(Flag, flags.split())))
        )
    return dict(found)


class Candidates:
    def __init__(self, db: Database) -> None:
        self._db = db

    def all(self) -> dict[int, list[Candidate]]:
        return _by_segment(self._db.execute(f"{_CURRENT} order by segment, rank"))

    def of(self, segment: int) -> list[Candidate]:
        rows = self._db.execute(f"{_CURRENT} and segment = ? order by rank", (segment,))
        return _by_segment(rows).get(segment, [])

    def first(self) -> dict[int, Candidate]:
        """Each translated segment's best sound candidate, or its least bad: the plain rendering."""
        rows = self._db.execute(f"{_CURRENT} and rank = 0")
        return {segment: found[0] for segment, found in _by_segment(rows).items()}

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
