"""`copia compare`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from workbench.cli.comparands import comparison_options
from workbench.cli.progress import follow

if TYPE_CHECKING:
    from workbench.jobs.comparing import Inputs, Plan


@click.command(no_args_is_help=True)
@comparison_options
@click.option("--words", is_flag=True, help="List the words that each system lost, and those it overuses.")
@click.option("--word", default="", metavar="WORD", help="How each rendering translated this source word.")
@click.option(
    "--top", type=click.IntRange(1), default=15, metavar="N", help="With --words: how many of each."
)
@click.option(
    "--sentences", type=click.IntRange(0), default=0, metavar="N", help="Show N behind each figure or word."
)
@click.option("--row", default="", metavar="WORD", help="Only this word's row, with all its sentences.")
@click.option(
    "-o", "--output", "outputs", multiple=True, type=Path, metavar="FILE", help="Write .csv, .tex or .json."
)
@click.option("--json", "as_json", is_flag=True, help="Print a list with one object a table.")
def compare(
    *,
    inputs: "Inputs",
    plan: "Plan",
    words: bool,
    word: str,
    top: int,
    sentences: int,
    row: str,
    outputs: tuple[Path, ...],
    as_json: bool,
) -> None:
    """Compare translations with each other and with a human's.

    \b
    A project's renderings, or a shelf of projects:
      copia compare novel.copia
      copia compare one.copia two.copia -o tables.tex
    Files with a line a segment, or whole books:
      copia compare first.txt second.txt --reference human.txt --to de
      copia compare machine.txt --reference human.txt --to de --whole
    A folder for each book, with en.txt, nl.txt and a file for each system:
      copia compare books/en-nl
    The words behind the figures, and their sentences:
      copia compare novel.copia --words --sentences 2
      copia compare novel.copia --word say
    """
    from workbench.cli.tables import echo_tables
    from workbench.jobs import comparing
    from workbench.jobs.comparing import listings
    from workbench.jobs.comparing.inputs import distinctly_titled
    from workbench.jobs.comparing.table import as_json as json_of
    from workbench.jobs.comparing.table import check_table_file
    from workbench.jobs.comparing.tabulating import provenance_table

    read = [*inputs.files(), *filter(None, [plan.settings.dictionary])]
    for path in outputs:
        check_table_file(path, read)
    if words or word or row:
        volumes = distinctly_titled(follow(comparing.read_volumes(inputs)))
        extent, tables = listings.Extent(top, sentences, row), []
        if words or not word:
            tables += follow(listings.keyword_tables(volumes, plan.baseline, extent))
        if word:
            tables += follow(listings.spread_tables(volumes, word, extent))
        tables.append(provenance_table(volumes))
    else:
        comparison = follow(comparing.compare(inputs, plan))
        tables = comparing.tables(comparison)
        tables += listings.evidence_tables(comparison, sentences) if sentences else []
    if as_json:
        click.echo(json_of(tables), nl=False)
    else:
        echo_tables(table for table in tables if table.key != "provenance")
    for path in outputs:
        comparing.write_tables(tables, path, read)
