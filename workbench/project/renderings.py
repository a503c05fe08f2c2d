"""Each rendering's text, segment by segment."""

from sqlite_utils import Database

from workbench.book.structure import PLAIN, SOURCE, TAILORED, Rendering
from workbench.book.text import Text
from workbench.project.candidates import Candidates
from workbench.project.columns import stored_text, text_columns


class Renderings:
    def __init__(self, db: Database) -> None:
        self._db = db

    def names(self) -> list[str]:
        """Those that have any text."""
        translated = self._db.execute(
            "select 1 from candidates where run = (select run from book)"
        ).fetchone()
        stored = [name for (name,) in self._db.execute("select distinct rendering from texts")]
        return list(dict.fromkeys([SOURCE, *([PLAIN, TAILORED] if translated else []), *stored]))

    def get(self, name: str) -> dict[int, Text]:
        """Where tailoring has not yet chosen, `tailored` reads as `plain` does."""
        if name == SOURCE:
            rows = self._db.execute("select id, text, marks from segments")
        else:
            rows = self._db.execute("select segment, text, marks from texts where rendering = ?", (name,))
        texts = {segment: stored_text(plain, marks) for segment, plain, marks in rows}
        if name in (PLAIN, TAILORED):
            return {segment: first.text for segment, first in Candidates(self._db).first().items()} | texts
        return texts

    def pinned(self) -> dict[int, Text]:
        """The user's own picks in the tailored rendering."""
        rows = self._db.execute(
            "select segment, text, marks from texts where rendering = ? and pinned", (TAILORED,)
        )
        return {segment: stored_text(plain, marks) for segment, plain, marks in rows}

    def pin(self, segment: int, text: Text) -> None:
        self._db.execute(
            "insert or replace into texts (rendering, segment, text, marks, pinned) values (?, ?, ?, ?, 1)",
            (TAILORED, segment, *text_columns(text)),
        )

    def replace(self, name: str, run: int | None, texts: Rendering) -> None:
        """Replace all of a rendering but the user's picks."""
        self._db.execute("delete from texts where rendering = ? and not pinned", (name,))
        self._db.conn.executemany(
            "insert or ignore into texts (rendering, segment, text, marks, run) values (?, ?, ?, ?, ?)",
            [(name, segment, *text_columns(text), run) for segment, text in texts.items()],
        )
