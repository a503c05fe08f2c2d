"""The gauges, as a table on stdout."""

from collections.abc import Iterable, Mapping

import click

from workbench.book.structure import REFERENCE
from workbench.jobs.gauges import GAUGES
from workbench.jobs.tailor import Outcome
from workbench.metrics.lexical import Diversity


def _row(name: str, cells: Iterable[str]) -> None:
    click.echo(f"{name:<10}" + "".join(f"{cell:>14}" for cell in cells))


def _rows(gauges: Mapping[str, Diversity], model_written: bool) -> None:
    for name, measured in gauges.items():
        starred = model_written and name == REFERENCE
        _row(name + "*" * starred, (gauge.shown(gauge.of(measured)) for gauge in GAUGES))


def show(outcome: Outcome) -> None:
    _row("", (gauge.name for gauge in GAUGES))
    _rows(outcome.gauges, outcome.model_written)
    bands = [(gauge, gauge.band(outcome.target)) for gauge in GAUGES]
    _row("target", (gauge.shown(band.value if band else None) for gauge, band in bands))
    if any(band for _, band in bands):
        _row("band", (f"{g.shown(band.low)}-{g.shown(band.high)}" if band else "" for g, band in bands))
    if outcome.beside_reference:
        click.echo("Over the segments that the reference translates:")
        _rows(outcome.beside_reference, outcome.model_written)
    if outcome.model_written:
        click.echo("* This reference is model-written, not a human translation.")
    click.echo(f"Target: {outcome.target.basis}.")
    for remark in outcome.remarks:
        click.echo(remark)
    if outcome.on_target is False:
        click.echo("Tailoring got no nearer to the target with these candidates.")
    click.echo(outcome.summary)
    click.echo(f"Saved {outcome.path}")
