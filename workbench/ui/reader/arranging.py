"""Which columns there are, and which were last chosen."""

from collections.abc import Iterable

from workbench.book.structure import DRAFT, PLAIN, REFERENCE, SOURCE, TAILORED
from workbench.jobs.desk.desk import Desk
from workbench.ui.preferences import recall, remember
from workbench.ui.reader.galley import Arrangement

TRANSLATE = (SOURCE, TAILORED, DRAFT)


def renderings(desk: Desk) -> tuple[str, ...]:
    """In the order of their columns. The draft is last, and imported systems come before it."""
    ranks = {SOURCE: 0, REFERENCE: 1, PLAIN: 2, TAILORED: 3, DRAFT: 5}
    return tuple(sorted(desk.renderings, key=lambda name: ranks.get(name, 4)))


def columns_among(desk: Desk, wanted: Iterable[str]) -> tuple[str, ...]:
    names = list(wanted)
    return tuple(name for name in renderings(desk) if name in names) or TRANSLATE


def recalled(desk: Desk) -> Arrangement:
    return Arrangement(columns_among(desk, recall("reader/columns", [])), recall("reader/grid", False))


def keep(arrangement: Arrangement) -> None:
    remember("reader/columns", arrangement.columns)
    remember("reader/grid", arrangement.grid)
