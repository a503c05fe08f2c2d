from pathlib import Path

import click

from workbench.cli.options import method_option
from workbench.cli.progress import follow


@click.command()
@click.argument("project", type=Path)
@method_option
@click.option(
    "--target", default="auto", metavar="auto|reference|draft|MTLD", help="The diversity to aim at."
)
def tailor(project: Path, method: str | None, target: str) -> None:
    """Choose again among a project's candidates. No model runs, and your own picks stay.

    \b
      copia tailor novel.copia --target 130
      copia tailor novel.copia --method plain
    """
    from workbench.cli.outcome import show
    from workbench.jobs import tailor as job

    show(follow(job.tailor(project, method=method or job.METHODS[0], target=target)))
