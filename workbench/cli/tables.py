"""Tables in a terminal."""

from collections.abc import Iterable, Iterator
from itertools import groupby

import click
from rich.cells import cell_len

from workbench.jobs.comparing.table import Table, printable


def echo_tables(tables: Iterable[Table]) -> None:
    click.echo("\n\n".join("\n".join(_lines(table)) for table in tables))


def _lines(table: Table) -> Iterator[str]:
    yield click.style(printable(table.title), bold=True)
    rows = [[printable(cell.shown) for cell in row] for row in table.rows]
    if table.key == "sentences":
        for (label, place), texts in groupby(rows, key=lambda row: row[:2]):
            yield f"{label}: {place}"
            yield from (f"  {name}: {text}" for _, _, name, text in texts)
        return
    grid = [[f"{printable(name)} " for name in table.columns]]
    for shown, row in zip(rows, table.rows, strict=True):
        grid.append([each + ("*" if cell.marked else " ") for each, cell in zip(shown, row, strict=True)])
    widths = [max(map(cell_len, column)) for column in zip(*grid, strict=True)]
    left = [table.is_text(column) for column in range(len(widths))]
    for line in grid if rows else [["None."] + [""] * (len(widths) - 1)]:
        gaps = (" " * (width - cell_len(each)) for each, width in zip(line, widths, strict=True))
        cells = (
            each + gap if flush else gap + each for each, gap, flush in zip(line, gaps, left, strict=True)
        )
        yield " ".join(cells).rstrip()
    yield from [f"* {table.mark}"] * bool(table.mark) + [printable(note) for note in table.notes]
