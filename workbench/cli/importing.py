from pathlib import Path

import click

from workbench.cli.progress import follow


@click.command("import")
@click.argument("project", type=Path)
@click.argument("file", type=Path)
@click.option(
    "--as", "name", metavar="NAME", help="The rendering to make of it: reference, draft or any name."
)
@click.option("--replace", is_flag=True, help="Replace a rendering of that name, and its corrected links.")
def import_(project: Path, file: Path, name: str | None, replace: bool) -> None:
    """Bring a translation, a reviewer's XLIFF, a TMX memory or a glossary into a project.

    \b
      copia import novel.copia roman.epub --as reference
      copia import novel.copia other-system.txt --as other
      copia import novel.copia reviewed.xlf
      copia import novel.copia names.xlsx
    """
    from workbench.jobs.importing import import_file

    click.echo(follow(import_file(project, file, name, replace=replace)))
