"""The user's own translation, every version that it has had, and their notes."""

from dataclasses import dataclass

from sqlite_utils import Database

from workbench.book.structure import DRAFT
from workbench.book.text import Text
from workbench.project.columns import now, stored_text, text_columns


@dataclass(frozen=True, slots=True)
class Version:
    text: Text
    saved: str  # in ISO 8601
    cause: str


class Drafts:
    def __init__(self, db: Database) -> None:
        self._db = db

    def write(self, segment: int, text: Text, cause: str, *, confirmed: bool = False) -> None:
        """The text also joins the history, so no later write can lose it."""
        columns, key = text_columns(text), (DRAFT, segment)
        held = self._db.execute("select text, marks from texts where rendering = ? and segment = ?", key)
        if held.fetchone() != columns:
            self._db.execute(
                "insert into history (segment, text, marks, saved, cause) values (?, ?, ?, ?, ?)",
                (segment, *columns, now(), cause),
            )
        self._db.execute(
            "replace into texts (rendering, segment, text, marks, confirmed) values (?, ?, ?, ?, ?)",
            (*key, *columns, confirmed),
        )

    def confirmed(self) -> set[int]:
        rows = self._db.execute("select segment from texts where rendering = ? and confirmed", (DRAFT,))
        return {segment for (segment,) in rows}

    def history(self, segment: int) -> list[Version]:
        """Oldest first."""
        rows = self._db.execute(
            "select text, marks, saved, cause from history where segment = ? order by id", (segment,)
        )
        return [Version(stored_text(plain, marks), saved, cause) for plain, marks, saved, cause in rows]

    def notes(self) -> dict[int, str]:
        return dict(self._db.execute("select segment, text from notes").fetchall())

    def note(self, segment: int, text: str) -> None:
        self._db.execute("delete from notes where segment = ?", (segment,))
        if text:
            self._db.execute("insert into notes values (?, ?)", (segment, text))
