"""A study's results as tables, each number with the sentences behind it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from workbench.book.study import Role, Verdict
from workbench.jobs.comparing.table import Cell, Table, number, text
from workbench.jobs.study.findings import Contrast, Results, Score, Verdicts

Titles = Callable[[str], str]
"""What to call a system."""

VERDICTS = {
    Verdict.VERBATIM: "Verbatim",
    Verdict.EQUIVALENT: "Equivalent",
    Verdict.UNGRAMMATICAL: "Ungrammatical",
    Verdict.WRONG: "Wrong",
}

_TEST = ("Sentences", "Difference", "95% from", "95% to", "t", "p", "Holm's p")
_SHARES = ("Rendering", "Sentences", *(f"{title} %" for title in VERDICTS.values()), "Right %")


@dataclass(frozen=True, slots=True)
class Evidence:
    measure: str  # what each sentence's value is
    score: Score
    systems: tuple[str, ...]  # whose versions it is about
    lowest_first: bool = False

    def items(self) -> list[int]:
        """The most telling first: the hardest to understand, or the furthest from zero."""
        values = self.score.by_item
        return sorted(values, key=lambda item: values[item] if self.lowest_first else -abs(values[item]))


@dataclass(frozen=True, slots=True)
class Sheet:
    table: Table
    evidence: Mapping[tuple[int, int], Evidence]  # by row and column


_Row = Sequence[tuple[Cell, Evidence | None]]


def sheets(results: Results, title: Titles = str) -> list[Sheet]:
    """Those that the study's plan allows."""
    plan, systems = results.study.plan, results.systems
    several, judged = len(systems) > 1, bool(plan.reference)

    def sheet(key: str, name: str, columns: tuple[str, ...], note: str, rows: Iterable[_Row]) -> Sheet:
        listed = list(rows)
        cells = tuple(tuple(cell for cell, _ in row) for row in listed)
        behind = {(r, c): e for r, row in enumerate(listed) for c, (_, e) in enumerate(row) if e}
        return Sheet(Table(key, name, columns, cells, (note,)), behind)

    found = [
        sheet(
            "ratings",
            "Ratings",
            ("Rendering", "Sentences", "Mean", "SD", "At first sight", "Sentences read first"),
            "From 1, no understanding, to 7, complete understanding. "
            "At first sight, the reader had seen no other version of the sentence.",
            _ratings(results, title),
        ),
        several
        and sheet(
            "paired_tests",
            "Paired tests",
            ("First", "Second", *_TEST),
            "Student's t, two-sided, on the first's rating less the second's, sentence by sentence.",
            (_test(each, (each.first, each.second), title) for each in results.contrasts),
        ),
        several
        and plan.every_version
        and sheet(
            "better_of_two",
            "Better of two",
            ("Alone", "Helped by", "Better of two", *_TEST),
            "The higher of a reader's two ratings, against the one alone. "
            "It cannot be lower, so chance by itself gives it a lead.",
            _better_of_two(results, title),
        ),
        judged
        and sheet(
            "verdicts",
            "Verdicts",
            _SHARES,
            "Ungrammatical still has the reference's meaning. Right is the first three together.",
            (_shares(each.system, each.verdicts, title) for each in systems),
        ),
        judged
        and plan.paraphrases
        and sheet(
            "paraphrases",
            "Paraphrases",
            _SHARES,
            "Verdicts on what readers took each rendering to mean. A blank paraphrase is wrong.",
            (_shares(each.system, each.paraphrases, title) for each in systems),
        ),
        sheet(
            "agreement",
            "Agreement",
            ("Answers", "Raters", "Shared texts", "Alpha"),
            "Krippendorff's alpha, ordinal for ratings and nominal for verdicts: 1 is full agreement and "
            "0 is chance. It needs two raters, and answers that vary.",
            _agreement(results),
        ),
        sheet(
            "raters",
            "Raters",
            ("Rater", "Role", "Answered", "Of"),
            "A judge's total grows as readers write paraphrases.",
            (
                _behind(None, text(r.rater), text(r.role.value), number(r.answered), number(r.total))
                for r in results.raters
            ),
        ),
    ]
    return [each for each in found if each]


def tables(results: Results, title: Titles = str) -> list[Table]:
    """For files. The last says what study they are from."""
    rows = ((text("Sample"), text(results.summary)), (text("Signature"), text(results.signature)))
    return [
        *(each.table for each in sheets(results, title)),
        Table("study", "Study", ("What", "Value"), rows),
    ]


def _behind(evidence: Evidence | None, *cells: Cell) -> _Row:
    return [(cell, evidence) for cell in cells]


def _ratings(results: Results, title: Titles) -> Iterator[_Row]:
    for each in results.systems:
        rating, first, own = each.rating, each.first_sight, (each.system,)
        yield [
            *_behind(
                Evidence("Rating", rating, own, lowest_first=True),
                text(title(each.system)),
                number(len(rating.by_item)),
                number(rating.mean, 2),
                number(rating.deviation, 2),
            ),
            *_behind(
                Evidence("At first sight", first, own, lowest_first=True),
                number(first.mean, 2),
                number(len(first.by_item)),
            ),
        ]


def _chance(p: float | None) -> Cell:
    return Cell(p, "<0.001") if p is not None and p < 0.001 else number(p, 3)


def _test(contrast: Contrast, systems: tuple[str, str], title: Titles) -> _Row:
    test = contrast.test
    return _behind(
        Evidence("Difference", contrast.differences, systems),
        *(text(title(system)) for system in systems),
        number(test.pairs),
        *(number(value, 2) for value in (test.difference, test.low, test.high, test.t)),
        *map(_chance, (test.p, contrast.adjusted_p)),
    )


def _better_of_two(results: Results, title: Titles) -> Iterator[_Row]:
    for each in results.better_of_two:
        systems = each.gain.second, each.gain.first
        row, best = _test(each.gain, systems, title), Evidence("Better of two", each.score, systems, True)
        yield [*row[:2], (number(each.score.mean, 2), best), *row[2:]]


def _shares(system: str, verdicts: Verdicts, title: Titles) -> _Row:
    def share(measure: str, score: Score) -> tuple[Cell, Evidence]:
        counted = Score({item: 100 * value for item, value in score.by_item.items() if value})
        percent = None if score.mean is None else 100 * score.mean
        return number(percent, 1), Evidence(f"{measure} %", counted, (system,))

    judged = Score({item: 100 * value for item, value in verdicts.accurate.by_item.items()})
    return [
        *_behind(
            Evidence("Right %", judged, (system,), True), text(title(system)), number(len(judged.by_item))
        ),
        *(share(name, verdicts.shares[verdict]) for verdict, name in VERDICTS.items()),
        share("Right", verdicts.accurate),
    ]


def _agreement(results: Results) -> Iterator[_Row]:
    plan = results.study.plan
    for each in results.agreement:
        if each.role is Role.READER or plan.reference:
            yield _behind(
                Evidence("Share disputed", each.disputed, plan.systems),
                text("Readers' ratings" if each.role is Role.READER else "Judges' verdicts"),
                number(each.raters),
                number(each.texts),
                number(each.alpha, 3),
            )
