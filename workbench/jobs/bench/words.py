"""The words view as rows, each of which opens its sentences."""

from collections.abc import Sequence

from workbench.book.structure import SOURCE
from workbench.jobs.bench.pages import Cell, Keyness, Listing, Spread, Uses
from workbench.jobs.bench.sentences import Find, side_by_side
from workbench.jobs.comparing import Keywords, Table, Volume, WordSpread


def word_rows(table: Table, asked: Keyness | Spread) -> Listing:
    """A count in a spread opens one rendering's sentences, and any other cell all of its row's."""

    def row(at: int) -> tuple[Cell, ...]:
        cells, word = [], table.rows[at][0].shown
        for name, cell in zip(table.columns, table.rows[at], strict=True):
            if isinstance(cell.value, str):
                cells.append(Cell(cell.shown, opens=Uses(asked, at)))
            else:
                uses = Uses(asked, at, name if isinstance(asked, Spread) else "")
                cells.append(Cell(cell.shown, f"{cell.shown} for {word}", number=True, opens=uses))
        return tuple(cells)

    return Listing(table.title, " ".join(table.notes), table.columns, len(table.rows), row)


def keyword_uses(found: Keywords, asked: Keyness, row: int, volumes: Sequence[Volume]) -> Listing:
    word = (found.lost if asked.lost else found.overused)[row]
    forms = {name: word.forms for volume in volumes for name in volume.texts if name != SOURCE}
    more, less = (found.against, found.system) if asked.lost else (found.system, found.against)
    note = f"Those in which {less} does without it come first." * any(each.aligned for each in volumes)
    finds = [Find(place.passage(volumes), forms) for place in word.places]
    return side_by_side(f"“{word.word}” in {more}", note, volumes, finds, [found.against, found.system])


def spread_uses(spread: WordSpread, asked: Uses, volumes: Sequence[Volume]) -> Listing:
    choice = spread.choices[asked.row]
    names = [asked.rendering] if asked.rendering else spread.renderings
    places = {(place.book, place.unit): place for name in names for place in choice.places[name]}
    forms = dict.fromkeys(spread.renderings, choice.forms) | {SOURCE: spread.forms}
    title = f"“{spread.word}” " + (f"as “{choice.word}”" if choice.word else "with no translation recognised")
    finds = [Find(places[key].passage(volumes), forms) for key in sorted(places)]
    return side_by_side(title + f" in {asked.rendering}" * bool(asked.rendering), "", volumes, finds, names)
