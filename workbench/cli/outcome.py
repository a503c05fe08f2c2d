"""The gauges, as a table on stdout."""

import click

from workbench.jobs.gauges import GAUGES
from workbench.jobs.tailor import Outcome


def show(outcome: Outcome) -> None:
    rows = {"": [gauge.name for gauge in GAUGES]}
    for name, measured in outcome.gauges.items():
        rows[name] = [gauge.shown(gauge.of(measured)) for gauge in GAUGES]
    bands = [(gauge, gauge.band(outcome.target)) for gauge in GAUGES]
    rows["target"] = [gauge.shown(band.value if band else None) for gauge, band in bands]
    if any(band and band.low < band.high for _, band in bands):
        rows["band"] = [f"{g.shown(band.low)}-{g.shown(band.high)}" if band else "" for g, band in bands]
    for name, cells in rows.items():
        click.echo(f"{name:<10}" + "".join(f"{cell:>14}" for cell in cells))
    click.echo(f"Target: {outcome.target.basis}.")
    if outcome.on_target is False:
        click.echo("These candidates get no nearer to the target; more may (translate --candidates 10).")
    click.echo(outcome.summary)
    click.echo(f"Saved {outcome.path}")
