"""The user's own translation, every version that it has had, and their notes."""

from dataclasses import dataclass

from rapidfuzz.distance import LCSseq
from sqlite_utils import Database

from workbench.book.structure import DRAFT
from workbench.book.text import Text
from workbench.project.columns import LIVE, now, stored_text, text_columns

TYPED = "typed"

_SPELL = 60  # seconds
_SLIP = 8  # characters


@dataclass(frozen=True, slots=True)
class Version:
    text: Text
    saved: str  # in ISO 8601
    cause: str


class Drafts:
    def __init__(self, db: Database) -> None:
        self._db = db

    def write(self, segment: int, text: Text | None, cause: str, *, confirmed: bool = False) -> None:
        """The text also joins the history, so no later write can lose it. None empties the segment."""
        own = "from texts where rendering = ? and segment = ?"
        held = self._db.execute(f"select text, marks {own}", (DRAFT, segment)).fetchone()
        if held and cause != TYPED:
            self._record(segment, stored_text(*held), TYPED, settled=True)
        self._db.execute(f"delete {own}", (DRAFT, segment))
        if text is not None:
            self._db.execute(
                "insert into texts (rendering, segment, text, marks, confirmed) values (?, ?, ?, ?, ?)",
                (DRAFT, segment, *text_columns(text), confirmed),
            )
            self._record(segment, text, cause)

    def _record(self, segment: int, text: Text, cause: str, *, settled: bool = False) -> None:
        last = self._db.execute(
            "select id, text, marks, cause, (julianday(?) - julianday(saved)) * 86400 from history "
            "where segment = ? order by id desc limit 1",
            (now(), segment),
        ).fetchone()
        if last:
            number, plain, marks, earlier_cause, age = last
            if stored_text(plain, marks) == text:
                return
            # A minute's typing is one version, unless words have gone from it at a stroke.
            lost = len(plain) - LCSseq.similarity(plain, text.plain)
            if cause == TYPED and not settled and lost and len(plain) - lost == len(text.plain):
                return  # only deleting, which must not wear the version away key by key
            if cause == earlier_cause == TYPED and age < _SPELL and lost <= _SLIP:
                self._db.execute(
                    "update history set text = ?, marks = ? where id = ?", (*text_columns(text), number)
                )
                return
        self._db.execute(
            "insert into history (segment, text, marks, saved, cause) values (?, ?, ?, ?, ?)",
            (segment, *text_columns(text), now(), cause),
        )

    def confirmed(self) -> set[int]:
        rows = self._db.execute(
            f"select segment from texts where rendering = ? and confirmed and {LIVE}", (DRAFT,)
        )
        return {segment for (segment,) in rows}

    def history(self, segment: int) -> list[Version]:
        """Oldest first, with that of the segments which it was split or merged from."""
        rows = self._db.execute(
            "with recursive line(id) as ("
            "select ? union select value from line join segments on segments.id = line.id, json_each(parents)"
            ") select text, marks, saved, cause from history where segment in line order by id",
            (segment,),
        )
        return [Version(stored_text(plain, marks), saved, cause) for plain, marks, saved, cause in rows]

    def notes(self) -> dict[int, str]:
        return dict(self._db.execute(f"select segment, text from notes where {LIVE}").fetchall())

    def note(self, segment: int, text: str) -> None:
        self._db.execute("delete from notes where segment = ?", (segment,))
        if text:
            self._db.execute("insert into notes values (?, ?)", (segment, text))
