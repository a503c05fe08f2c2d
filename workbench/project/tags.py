"""The cache of tagged texts that all projects share: a file for each version of each pipeline."""

import hashlib
import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from functools import lru_cache
from pathlib import Path

from workbench.metrics.tagged import Tagged, Token
from workbench.paths import cache_folder

_token = lru_cache(200_000)(Token)  # Equal tokens are one object, to save memory.


class TagCache:
    """One that cannot be read or written only costs time."""

    def __init__(self, tagger: str) -> None:
        self.path: Path = cache_folder() / "tags" / f"{_digest(tagger).hex()}.sqlite"

    def get(self, texts: Iterable[str]) -> dict[str, Tagged]:
        found: dict[str, Tagged] = {}
        with suppress(sqlite3.Error, OSError), self._opened() as db:
            for text in texts:
                if row := db.execute("select tokens from tags where text = ?", (_digest(text),)).fetchone():
                    found[text] = tuple(_token(*token) for token in json.loads(row[0]))
        return found

    def add(self, tagged: Mapping[str, Tagged]) -> None:
        rows = [
            (_digest(text), json.dumps([(t.form, t.lemma, t.tag) for t in tokens], separators=(",", ":")))
            for text, tokens in tagged.items()
        ]
        with suppress(sqlite3.Error, OSError), self._opened() as db, db:
            db.executemany("insert or ignore into tags values (?, ?)", rows)

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)  # It holds the words of users' books.
        try:
            with closing(sqlite3.connect(self.path)) as db:
                db.execute("create table if not exists tags (text blob primary key, tokens text)")
                yield db
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                self.path.unlink(missing_ok=True)
            raise


def _digest(text: str) -> bytes:
    return hashlib.blake2b(text.encode(errors="surrogatepass"), digest_size=16).digest()
