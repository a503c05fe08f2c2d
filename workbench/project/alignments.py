"""Imported translations sentence by sentence, with links that can be corrected."""

import json

from sqlite_utils import Database

from workbench.book.link import Alignment, Link
from workbench.book.structure import Segment
from workbench.project.columns import stored_text, text_columns
from workbench.project.renderings import Renderings
from workbench.project.runs import Runs


class Alignments:
    def __init__(self, db: Database) -> None:
        self._db = db

    def get(self, name: str) -> Alignment | None:
        held = self._db.execute("select id, text, marks, gap from sentences where rendering = ?", (name,))
        sentences = {n: Segment(n, stored_text(plain, marks), gap) for n, plain, marks, gap in held}
        rows = self._db.execute(
            "select segments, sentences, confidence from links where rendering = ? order by position", (name,)
        ).fetchall()
        sides = json.loads(
            f"[{','.join(f'[{own},{other}]' for own, other, _ in rows)}]"
        )  # quicker all at once
        links = [
            Link(tuple(own), tuple(other), row[2]) for (own, other), row in zip(sides, rows, strict=True)
        ]
        return Alignment(sentences, links) if links else None

    def store(self, name: str, alignment: Alignment) -> None:
        self._db.execute("delete from sentences where rendering = ?", (name,))
        self._db.conn.executemany(
            "insert into sentences values (?, ?, ?, ?, ?)",
            [(name, s.id, *text_columns(s.text), s.gap) for s in alignment.sentences.values()],
        )
        self.relink(name, alignment)

    def relink(self, name: str, alignment: Alignment) -> None:
        """Store new links for sentences that are stored already. The rendering follows them."""
        self._db.execute("delete from links where rendering = ?", (name,))
        self._db.conn.executemany(
            "insert into links values (?, ?, ?, ?, ?)",
            [
                (name, position, json.dumps(link.sources), json.dumps(link.targets), link.confidence)
                for position, link in enumerate(alignment.links)
            ],
        )
        run = Runs(self._db).latest(name)
        Renderings(self._db).replace(name, run.id if run else None, alignment.rendering())
