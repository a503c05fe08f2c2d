"""The glossary, and the translation memory that has been imported."""

from collections.abc import Iterable

from sqlite_utils import Database

from workbench.book.glossary import Term
from workbench.book.text import Text
from workbench.book.unit import Unit


class Termbase:
    def __init__(self, db: Database) -> None:
        self._db = db

    def terms(self) -> list[Term]:
        return [
            Term(*row) for row in self._db.execute("select source, target, note from terms order by rowid")
        ]

    def add_terms(self, terms: Iterable[Term]) -> int:
        """A source term that is there already keeps its translation. Returns how many were new."""
        rows = [(term.source, term.target, term.note) for term in terms]
        return self._db.conn.executemany("insert or ignore into terms values (?, ?, ?)", rows).rowcount

    def set_terms(self, terms: Iterable[Term]) -> None:
        self._db.execute("delete from terms")
        self.add_terms(terms)

    def memory(self) -> list[Unit]:
        """Each unit's note is the file that it came from."""
        rows = self._db.execute("select source, target, file from memory order by id")
        return [Unit(Text(source), Text(target), note=file) for source, target, file in rows]

    def remember(self, units: Iterable[Unit], file: str) -> int:
        """Returns how many were new."""
        rows = [(unit.source.plain, unit.target.plain, file) for unit in units if unit.target]
        insert = "insert or ignore into memory (source, target, file) values (?, ?, ?)"
        return self._db.conn.executemany(insert, rows).rowcount
