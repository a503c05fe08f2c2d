"""A comparison as tables."""

from collections.abc import Iterator

from workbench import __version__
from workbench.book.structure import REFERENCE, SOURCE
from workbench.jobs.comparing.comparison import Comparison
from workbench.jobs.comparing.scoring import LENGTH, NO_GAP
from workbench.jobs.comparing.table import Cell, Table, number, text
from workbench.jobs.comparing.volume import Volume, without_folder

_LEAST_P = 0.0001


def tables(comparison: Comparison) -> list[Table]:
    """Those that have any rows, of: scores, gap, tests, correlations, books, signatures and provenance."""
    made = [
        scores_table(comparison),
        gap_table(comparison),
        tests_table(comparison),
        correlations_table(comparison),
        books_table(comparison),
        signatures_table(comparison),
        provenance_table([book.volume for book in comparison.books]),
    ]
    return [table for table in made if table.rows]


def scores_table(comparison: Comparison) -> Table:
    """A row for each of `renderings`: its name, then a cell for each of `measures`."""
    rows = []
    for name in comparison.renderings:
        scores = ((comparison.scores[name][each.key], each.digits) for each in comparison.measures)
        rows.append((text(name), *(number(s.value, digits, marked=s.closest) for s, digits in scores)))
    first = comparison.books[0].volume
    if comparison.is_shelf:
        title = f"Means over {len(comparison.books)} books"
    elif first.aligned:
        unit = "aligned units" if any(len(ids) > 1 for ids in first.segments) else first.units
        title = f"{first.title}, over {len(first.texts[comparison.renderings[0]]):,} {unit}"
    else:
        title = first.title
    mark = "closest to the human" if any(cell.marked for row in rows for cell in row) else ""
    columns = ("Rendering", *(each.name for each in comparison.measures))
    return Table("scores", title, columns, tuple(rows), tuple(comparison.notes), mark)


def gap_table(comparison: Comparison) -> Table:
    scores, baseline = comparison.scores, comparison.baseline
    systems = [name for name in comparison.systems if name != baseline]
    measures = [
        each
        for each in comparison.measures
        if each.key != LENGTH
        and all(name in scores and scores[name][each.key].value is not None for name in (baseline, REFERENCE))
    ]
    rows = tuple(
        (text(name), *(_share(scores[name][each.key].gap_closed) for each in measures))
        for name in systems
        if measures
    )
    notes = ["Over 100% overshoots the human; below 0% moves away."]
    gaps = [each for each in measures if scores[baseline][each.key].gap_closed is not None]
    if level := [each.name for each in measures if each not in gaps]:
        notes.append(
            f"{', '.join(level)}: {baseline} is within {NO_GAP:.0%} of the human, and has no gap to close."
        )
    if doubtful := [each.name for each in gaps if (scores[REFERENCE][each.key].p or 0) >= 0.05]:
        notes.append(f"{', '.join(doubtful)}: the gap itself may be chance (p is 0.05 or more).")
    title = f"Share of the gap closed, from {baseline} to the human"
    return Table("gap", title, ("System", *(each.name for each in measures)), rows, tuple(notes))


def tests_table(comparison: Comparison) -> Table:
    rows = []
    for measure in comparison.measures:
        base = comparison.scores[comparison.baseline][measure.key].value if comparison.baseline else None
        for name in comparison.renderings:
            score = comparison.scores[name][measure.key]
            if score.value is None or (score.interval is None and score.p is None):
                continue
            difference = None if base is None or name in (SOURCE, comparison.baseline) else score.value - base
            figures = (score.value, *(score.interval or (None, None)), difference)
            cells = (number(figure, measure.digits) for figure in figures)
            rows.append((text(measure.name), text(name), *cells, _p(score.p)))
    columns = ("Measure", "Rendering", "Value", "Low", "High", "Difference", "p")
    if all(row[-1].value is None for row in rows):
        bare = tuple(row[:-2] for row in rows)
        return Table("tests", "95% intervals", columns[:-2], bare, tuple(comparison.methods))
    title = f"95% intervals, and paired tests against {comparison.baseline}"
    notes = (*comparison.methods, "Each p is two-sided, and is not corrected for the number of tests.")
    return Table("tests", title, columns, tuple(rows), notes)


def correlations_table(comparison: Comparison) -> Table:
    names = {each.key: each.name for each in comparison.measures}
    rows = tuple(
        (text(names[each.key]), number(each.r, 3), _p(each.p), number(each.books))
        for each in comparison.correlations
    )
    columns = ("Measure", "Pearson's r", "p", "Books")
    return Table("correlations", "Source against human translation", columns, rows)


def books_table(comparison: Comparison) -> Table:
    """Empty for a single book."""
    measures = comparison.measures
    rows = tuple(
        (text(book.title), text(name), *(number(figures[each.key].value, each.digits) for each in measures))
        for book in comparison.books
        for name, figures in book.figures.items()
        if comparison.is_shelf
    )
    return Table("books", "Book by book", ("Book", "Rendering", *(each.name for each in measures)), rows)


def signatures_table(comparison: Comparison) -> Table:
    names: dict[str, list[str]] = {}
    for measure in comparison.measures:
        for signature in comparison.signatures(measure.key):
            names.setdefault(signature, []).append(measure.name)
    rows = tuple((text(", ".join(each)), text(signature)) for signature, each in names.items())
    return Table("signatures", "Signatures", ("Measures", "Signature"), rows)


def provenance_table(volumes: list[Volume]) -> Table:
    def rows() -> Iterator[tuple[Cell, ...]]:
        for volume in volumes:
            for origin in volume.origins:
                file = without_folder(origin.file)  # a table is passed on
                yield tuple(map(text, (volume.title, origin.rendering, file, origin.details)))

    columns = ("Book", "Rendering", "File", "Origin")
    return Table("provenance", "Provenance", columns, tuple(rows()), (f"Made by Copia {__version__}.",))


def _share(share: float | None) -> Cell:
    return Cell(share, "undefined" if share is None else f"{share:z,.0%}")


def _p(p: float | None) -> Cell:
    return Cell(p, f"<{_LEAST_P}") if p is not None and p < _LEAST_P else number(p, 4)
