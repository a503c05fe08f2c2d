"""A comparison's tables, with each number tied to the book, rendering and measure that it is of."""

from workbench.book.structure import REFERENCE
from workbench.charts.chart import Subject
from workbench.jobs.bench.pages import Cell, Listing
from workbench.jobs.comparing import Comparison, Table
from workbench.jobs.measuring import Figure

MARK = "◆"


def standing(comparison: Comparison, table: Table) -> Listing:
    keys = {measure.name: measure.key for measure in comparison.measures}
    titles = [book.title for book in comparison.books]
    numbers = [not table.is_text(column) for column in range(len(table.columns))]

    def row(number: int) -> tuple[Cell, ...]:
        given = table.rows[number]
        named = {name: cell.shown for name, cell in zip(table.columns, given, strict=True)}
        book = titles.index(named["Book"]) if named.get("Book") in titles else None
        rendering = named.get("Rendering") or named.get("System") or REFERENCE
        cells = []
        for column, cell, is_number in zip(table.columns, given, numbers, strict=True):
            key = keys.get(named.get("Measure", column))
            if not (is_number and key):
                cells.append(Cell(cell.shown, number=is_number))
                continue
            subject = Subject(book, rendering, key)
            shown = "missing" if cell.value is None and why_missing(comparison, subject) else cell.shown
            said = f"{'none' if shown == '-' else shown} for {rendering}" + f", {table.mark}" * cell.marked
            cells.append(Cell(f"{MARK} " * cell.marked + shown, said, True, cell.marked, opens=subject))
        return tuple(cells)

    notes = [f"{MARK} {table.mark.capitalize()}."] * bool(table.mark) + list(table.notes)
    return Listing(table.title, "\n".join(notes), table.columns, len(table.rows), row)


def figures_of(comparison: Comparison, subject: Subject) -> dict[int, Figure]:
    """By book. There are none for what only a chart measures."""
    books = range(len(comparison.books)) if subject.book is None else [subject.book]
    found = {
        book: comparison.books[book].figures.get(subject.system, {}).get(subject.measure) for book in books
    }
    return {book: figure for book, figure in found.items() if figure}


def why_missing(comparison: Comparison, subject: Subject) -> str:
    reasons = (figure.missing for figure in figures_of(comparison, subject).values())
    return " ".join(dict.fromkeys(filter(None, reasons)))
