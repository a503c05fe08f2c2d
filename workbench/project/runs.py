"""What made each rendering."""

from dataclasses import asdict, dataclass, fields

from sqlite_utils import Database

from workbench import __version__
from workbench.project.columns import now


@dataclass(frozen=True, slots=True)
class Recipe:
    """The settings that decide a run's result."""

    model: str  # or the name of the file that a rendering was imported from
    revision: str
    search: str
    candidates: int
    seed: int
    method: str = ""  # for a tailoring run: how it chose
    target: str = ""  # and what it aimed at, as JSON
    style: str = ""  # the user's note to a text engine


@dataclass(frozen=True, slots=True)
class Run:
    id: int
    rendering: str
    started: str
    version: str  # Copia's
    recipe: Recipe


class Runs:
    def __init__(self, db: Database) -> None:
        self._db = db

    def all(self) -> list[Run]:
        recipe = ", ".join(field.name for field in fields(Recipe))
        rows = self._db.execute(f"select id, rendering, started, version, {recipe} from runs order by id")
        return [Run(row[0], row[1], row[2], row[3], Recipe(*row[4:])) for row in rows]

    def current(self) -> Run | None:
        """The translation run whose candidates are in use."""
        (number,) = self._db.execute("select run from book").fetchone()
        return next((run for run in self.all() if run.id == number), None)

    def latest(self, rendering: str) -> Run | None:
        return next((run for run in reversed(self.all()) if run.rendering == rendering), None)

    def add(self, rendering: str, recipe: Recipe) -> int:
        row = {"rendering": rendering, "started": now(), "version": __version__, **asdict(recipe)}
        return int(self._db.table("runs").insert(row).last_rowid or 0)

    def use(self, number: int) -> None:
        self._db.execute("update book set run = ?", (number,))
