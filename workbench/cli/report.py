"""`copia report`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from workbench.cli.comparands import comparison_options
from workbench.cli.progress import follow

if TYPE_CHECKING:
    from workbench.jobs.comparing import Inputs, Plan


@click.command()
@click.option(
    "-o",
    "--output",
    type=Path,
    metavar="FILE|FOLDER",
    required=True,
    help="A report (.html), one figure (.png, .svg, .pdf), the tables (.csv, .tex, .json), or a folder.",
)
@click.option(
    "--figures",
    "--figure",
    default="",
    metavar="A,B,...",
    help="Only these, of: books, spread, source, quality, ranks, extremes, pos-tokens, pos-types, bands.",
)
@click.option(
    "--example",
    "examples",
    multiple=True,
    type=int,
    metavar="N",
    help="Show this line or segment. Repeatable.",
)
@click.option(
    "--word",
    "words",
    multiple=True,
    metavar="WORD",
    help="Count this source word's translations. Repeatable.",
)
@click.option("--title", default="", help="In place of the book's.")
@comparison_options
def report(
    inputs: "Inputs",
    plan: "Plan",
    output: Path,
    figures: str,
    examples: tuple[int, ...],
    words: tuple[str, ...],
    title: str,
) -> None:
    """Write a comparison as one HTML page, or as figures and tables.

    \b
      copia report novel.copia -o novel.html
      copia report shelf/ -o paper/
      copia report shelf/ --figure source -o correlation.pdf
      copia report gen0.txt gen1.txt gen2.txt -r human.txt --to es -o generations.html
    """
    from workbench.jobs import reporting

    keys = tuple(figures.split(",") if figures else reporting.FIGURES)
    contents = reporting.Contents(keys, examples, words, title)
    written = follow(reporting.report(inputs, output, plan, contents))
    click.echo(f"Wrote {len(written)} files to {output}." if written[1:] else f"Wrote {output}.")
