"""The forms of address that are set, and where the model has been asked for one."""

from collections.abc import Iterable

from sqlite_utils import Database

from workbench.book.address import Address, Addresses


class Addressbook:
    def __init__(self, db: Database) -> None:
        self._db = db

    def get(self) -> Addresses:
        held: dict[str, dict[int, Address]] = {"book": {}, "chapter": {}, "segment": {}}
        for scope, number, form in self._db.execute("select scope, id, form from addresses"):
            held[scope][number] = Address(form)
        return Addresses(held["book"].get(0), held["chapter"], held["segment"])

    def replace(self, addresses: Addresses) -> None:
        book = {0: addresses.book} if addresses.book else {}
        scopes = {"book": book, "chapter": addresses.chapters, "segment": addresses.segments}
        self._db.execute("delete from addresses")
        self._db.conn.executemany(
            "insert into addresses values (?, ?, ?)",
            [(scope, number, form) for scope, forms in scopes.items() for number, form in forms.items()],
        )

    def asked(self, run: int) -> set[tuple[int, Address]]:
        """The segments for which a run's model has been asked for a form, whatever came of it."""
        rows = self._db.execute("select segment, form from addresses_asked where run = ?", (run,))
        return {(segment, Address(form)) for segment, form in rows}

    def note_asked(self, run: int, segments: Iterable[int], form: Address) -> None:
        rows = [(run, segment, form) for segment in segments]
        self._db.conn.executemany("insert or ignore into addresses_asked values (?, ?, ?)", rows)
