"""`copia study`."""

from pathlib import Path

import click

from workbench.errors import CopiaError


@click.command()
@click.argument("project", type=Path)
@click.option(
    "--study", "number", type=click.IntRange(1), metavar="N", help="Which one.  [default: the latest]"
)
@click.option("--answers", is_flag=True, help="Give every answer, with its rater's name, and no results.")
@click.option("--json", "in_json", is_flag=True, help="Print a list with one object a table.")
@click.option("-o", "--output", type=Path, metavar="FILE", help="Write a .csv, .tex or .json file.")
def study(project: Path, number: int | None, answers: bool, in_json: bool, output: Path | None) -> None:
    """Give the results of a human study that was run in the window.

    \b
    Examples:
      copia study novel.copia
      copia study novel.copia --study 1 -o tables.tex
      copia study novel.copia --answers -o answers.csv
    """
    from workbench.cli.tables import echo_tables
    from workbench.jobs.comparing.table import as_json, write_tables
    from workbench.jobs.study import study_results
    from workbench.jobs.study.raw import answers_table
    from workbench.jobs.study.tables import tables

    found = study_results(project)
    if not found:
        raise CopiaError(f"{project.name} has no study; open it and choose Research > New study.")
    number = number or len(found)
    if number > len(found):
        raise CopiaError(f"{project.name} has no study {number}; its latest is {len(found)}.")
    click.echo(f"Study {number} of {len(found)}.", err=True)
    chosen = [answers_table(found[number - 1].study)] if answers else tables(found[number - 1])
    if output:
        write_tables(chosen, output, [project])
        click.echo(f"Saved {output}", err=True)
    if in_json:
        click.echo(as_json(chosen), nl=False)
    elif not output:
        echo_tables(chosen)
