"""Each rendering's text, segment by segment."""

from sqlite_utils import Database

from workbench.book.structure import PLAIN, SOURCE, TAILORED, Book, Rendering
from workbench.book.text import Text
from workbench.project.candidates import Candidates, Offers
from workbench.project.columns import LIVE, stored_text, text_columns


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
        if name in (PLAIN, TAILORED):
            return {
                segment: first.text for segment, first in Candidates(self._db).first().items()
            } | self.stored(name)
        return self.stored(name)

    def all(self, book: Book, candidates: Offers) -> dict[str, dict[int, Text]]:
        """Each that has any text. The source and the machine's come from what the caller has read already."""
        plain = {segment: candidates.first(segment).text for segment in candidates}
        under = {PLAIN: plain, TAILORED: plain}
        others = (name for name in self.names() if name != SOURCE)
        return {SOURCE: book.source()} | {name: under.get(name, {}) | self.stored(name) for name in others}

    def stored(self, name: str) -> dict[int, Text]:
        if name == SOURCE:
            rows = self._db.execute("select id, text, marks from segments where not retired")
        else:
            rows = self._db.execute(
                f"select segment, text, marks from texts where rendering = ? and {LIVE}", (name,)
            )
        return {segment: stored_text(plain, marks) for segment, plain, marks in rows}

    def pinned(self) -> dict[int, Text]:
        """The user's own picks in the tailored rendering."""
        rows = self._db.execute(
            f"select segment, text, marks from texts where rendering = ? and pinned and {LIVE}", (TAILORED,)
        )
        return {segment: stored_text(plain, marks) for segment, plain, marks in rows}

    def choose(self, segment: int, text: Text | None, *, pinned: bool) -> None:
        """Set one segment of the tailored rendering. With no text, it reads as `plain` does."""
        self._db.execute("delete from texts where rendering = ? and segment = ?", (TAILORED, segment))
        if text is not None:
            self._db.execute(
                "insert into texts (rendering, segment, text, marks, pinned, run) "
                "values (?1, ?2, ?3, ?4, ?5, (select max(id) from runs where rendering = ?1 and not ?5))",
                (TAILORED, segment, *text_columns(text), pinned),
            )

    def replace(self, name: str, run: int | None, texts: Rendering) -> None:
        """Replace all of a rendering but the user's picks."""
        self._db.execute(f"delete from texts where rendering = ? and not pinned and {LIVE}", (name,))
        self._db.conn.executemany(
            "insert or ignore into texts (rendering, segment, text, marks, run) values (?, ?, ?, ?, ?)",
            [(name, segment, *text_columns(text), run) for segment, text in texts.items()],
        )
