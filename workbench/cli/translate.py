from pathlib import Path
from typing import Any

import click

from workbench.cli.options import (
    classifier_option,
    device_option,
    language_options,
    method_option,
    rank_option,
    reference_option,
    shelf_option,
    tenses_option,
)
from workbench.cli.progress import follow


@click.command()
@click.argument("path", metavar="BOOK|PROJECT", type=Path)
@language_options(required=False)
@click.option("-o", "--output", type=Path, metavar="FILE", help="A project, or a file in any export format.")
@reference_option
@click.option(
    "--model",
    metavar="NAME|DIR|KEY:NAME",
    help="By default, the catalogue's best for the pair. llm:NAME is a language model in Ollama, llama.cpp "
    "or LM Studio, and llm:NAME@URL one on any OpenAI-compatible server.",
)
@click.option("--style", metavar="NOTE", help="What a language model should aim for. The project keeps it.")
@device_option
@method_option
@click.option(
    "--effort", metavar="quick|default|thorough", help="Less time, or more for tailoring to choose from."
)
@click.option(
    "--search", metavar="forks|beam|wide|diverse|top-k|top-p", help="How the model looks for candidates."
)
@click.option(
    "--candidates", type=int, metavar="N", help="How many whole translations to keep for a sentence."
)
@click.option("--seed", type=click.IntRange(0, 2**32 - 1), metavar="N", help="For the searches that sample.")
@click.option(
    "--address",
    metavar="familiar|formal|none",
    help="The book's form of address; du, tu and the like will do.",
)
@rank_option
@shelf_option
@classifier_option
@tenses_option
def translate(
    path: Path, source: str | None, target: str | None, output: Path | None, **settings: Any
) -> None:
    """Translate a book and tailor it. After an interruption, the same command carries on.

    With no -o, a book's project is made in the current folder and named after it.

    \b
      copia translate novel.txt --from en --to de -o novel.copia
      copia translate story.md --from en --to fr -o histoire.md
      copia translate novel.copia --search beam --candidates 10
      copia translate novel.copia --method ranked --search top-k --seed 1
      copia translate novel.copia --model llm:gemma3 --style "Dry and spare."
      copia translate novel.copia --model llm:gemma3@http://localhost:8000/v1
    """
    from workbench.cli.outcome import show
    from workbench.devices import choose_device
    from workbench.errors import CopiaError
    from workbench.jobs import translate as job

    options = job.Options(**settings)
    outcome = follow(job.translate(path, output, source=source, target=target, options=options))
    click.echo(f"Device: {follow(choose_device()).label}.", err=True)
    show(outcome)
    if outcome.untranslated:
        raise CopiaError(outcome.incomplete)
