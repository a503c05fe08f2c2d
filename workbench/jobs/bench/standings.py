"""A comparison's tables, with each number tied to the book, rendering and measure that it is of."""

from workbench.charts.chart import Subject
from workbench.jobs.bench.pages import Cell, Listing
from workbench.jobs.comparing import Comparison, Table
from workbench.jobs.measuring import Figure
from workbench.jobs.reporting import Material
from workbench.jobs.reporting.behind import subjects_of

MARK = "◆"


def standing(material: Material, table: Table) -> Listing:
    comparison = material.comparison
    numbers = [not table.is_text(column) for column in range(len(table.columns))]

    def row(number: int) -> tuple[Cell, ...]:
        cells, subjects = [], subjects_of(material, table, number)
        for cell, subject, is_number in zip(table.rows[number], subjects, numbers, strict=True):
            if subject is None:
                cells.append(Cell(cell.shown, number=is_number))
                continue
            shown = "missing" if cell.value is None and why_missing(comparison, subject) else cell.shown
            said = (
                f"{'none' if shown == '-' else shown} for {subject.system}" + f", {table.mark}" * cell.marked
            )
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
