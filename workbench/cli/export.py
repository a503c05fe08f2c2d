from pathlib import Path

import click

from workbench.cli.progress import follow


@click.command()
@click.argument("project", type=Path)
@click.option(
    "-o", "--output", type=Path, metavar="FILE", required=True, help="Its extension sets the format."
)
@click.option("--rendering", metavar="NAME", help="By default your draft, and the tailored text elsewhere.")
@click.option("--bilingual", is_flag=True, help="Put each source paragraph before its translation.")
def export(project: Path, output: Path, rendering: str | None, bilingual: bool) -> None:
    """Write a project's translation to a file.

    \b
      copia export novel.copia -o roman.txt
      copia export novel.copia -o machine.md --rendering plain --bilingual
      copia export novel.copia -o segments.jsonl
    """
    from workbench.jobs import export as job

    exported = follow(job.export(project, output, rendering=rendering, bilingual=bilingual))
    click.echo(
        f"Saved {exported.path}: {exported.segments:,} segments, {exported.untranslated:,} untranslated."
    )
