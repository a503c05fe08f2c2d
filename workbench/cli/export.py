from pathlib import Path

import click

from workbench.cli.progress import follow


@click.command()
@click.argument("project", type=Path)
@click.option(
    "-o", "--output", type=Path, metavar="FILE", required=True, help="Its extension sets the format."
)
@click.option("--rendering", metavar="NAME", help="By default your draft, and the tailored text elsewhere.")
@click.option("--bilingual", is_flag=True, help="Give the source with the translation.")
@click.option("--xliff-2", is_flag=True, help="Write XLIFF 2 in place of 1.2.")
def export(project: Path, output: Path, rendering: str | None, bilingual: bool, xliff_2: bool) -> None:
    """Write a project's translation to a file.

    \b
      copia export novel.copia -o roman.docx
      copia export novel.copia -o machine.md --rendering plain --bilingual
      copia export novel.copia -o segments.jsonl
    """
    from workbench.jobs import export as job

    exported = follow(job.export(project, output, rendering=rendering, bilingual=bilingual, xliff_2=xliff_2))
    click.echo(exported.summary)
