from pathlib import Path
from typing import Any

import click

from workbench.cli.options import classifier_option, method_option, rank_option, shelf_option, tenses_option
from workbench.cli.progress import follow


@click.command()
@click.argument("project", type=Path)
@method_option
@click.option(
    "--target", default="auto", metavar="auto|reference|draft|MTLD", help="The diversity to aim at."
)
@click.option("--candidates", type=int, metavar="N", help="For ranked: rank only the N likeliest.")
@rank_option
@shelf_option
@classifier_option
@tenses_option
def tailor(project: Path, **settings: Any) -> None:
    """Choose again among a project's candidates. Nothing is translated, and your own picks stay.

    \b
      copia tailor novel.copia --target 130
      copia tailor novel.copia --method plain
      copia tailor novel.copia --method ranked --candidates 5
    """
    from workbench.cli.outcome import show
    from workbench.jobs import tailor as job

    show(follow(job.tailor(project, **settings)))
