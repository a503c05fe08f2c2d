from pathlib import Path

import click

from workbench.cli.options import language_options, reference_option
from workbench.cli.progress import follow


@click.command()
@click.argument("book", type=Path)
@language_options(required=True)
@reference_option
@click.option("-o", "--output", type=Path, metavar="PROJECT", required=True, help="The project to make.")
def new(book: Path, source: str, target: str, reference: Path | None, output: Path) -> None:
    """Make a project from a book, without translating it.

    \b
      copia new novel.txt --from en --to nl -o novel.copia
      copia new novel.epub --from en --to de --reference roman.docx -o novel.copia
    """
    from workbench.jobs.new import new_project

    click.echo(f"Saved {follow(new_project(book, output, source, target, reference))}")
