"""The arguments and options that say what to compare and how, for `copia compare` and `copia report`."""

from collections.abc import Callable, Iterable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from workbench.errors import CopiaError

_OPTIONS = (
    click.argument("paths", nargs=-1, type=Path, metavar="PROJECT... | FOLDER... | FILE..."),
    click.option(
        "-r",
        "--reference",
        "references",
        multiple=True,
        type=Path,
        metavar="FILE",
        help="With files: the human translation. Further ones are measured against the first.",
    ),
    click.option(
        "-s", "--source", type=Path, metavar="FILE", help="With files: the text that was translated."
    ),
    click.option("--from", "source_language", default="", metavar="L", help="The source's language."),
    click.option("--to", "--lang", "language", default="", metavar="L", help="The translations' language."),
    click.option("--whole", is_flag=True, help="The files are whole books, and not line-parallel."),
    click.option("--systems", multiple=True, metavar="A,B,...", help="Which systems, and in what order."),
    click.option(
        "--baseline",
        default="",
        metavar="SYSTEM",
        help="Where the gap starts, and what tests are against.  [default: plain, or the first]",
    ),
    click.option(
        "-m",
        "--measures",
        multiple=True,
        metavar="A,B,...",
        help="Measures, families of them, or all.  [default: the lexical ones, bleu, chrf]",
    ),
    click.option(
        "--tokens",
        "tokeniser",
        type=click.Choice(["words", "lexicalrichness"], case_sensitive=False),
        default="words",
        show_default=True,
        help="What counts as a word.",
    ),
    click.option("--batch", type=click.IntRange(1), metavar="N", help="Average over batches of N segments."),
    click.option("--dictionary", type=Path, metavar="FILE", help="Your own list, for the synonym measures."),
    click.option("--pipelines", type=Path, metavar="FOLDER", help="Your own spaCy pipelines."),
    click.option("--language-models", type=Path, metavar="FOLDER", help="Models for the perplexities."),
    click.option(
        "--resamples", default=1000, show_default=True, metavar="N", help="0 for no intervals or tests."
    ),
    click.option("--seed", default=12345, show_default=True, metavar="N", help="For the resamples."),
)


def comparison_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gives the command `inputs: Inputs` and `plan: Plan`, besides its own options."""

    @wraps(command)
    def gathered(**given: Any) -> None:
        from workbench.jobs.comparing import Inputs, Plan
        from workbench.jobs.measuring import Settings
        from workbench.jobs.measuring.lines import UnequalLinesError

        take = given.pop
        inputs = Inputs(
            take("paths"),
            take("source"),
            take("references"),
            take("source_language"),
            take("language"),
            _listed(take("systems")),
            take("whole"),
        )
        names = ("tokeniser", "batch", "dictionary", "pipelines", "language_models")
        settings = Settings(**{name: take(name) for name in names})
        plan = Plan(_listed(take("measures")), take("baseline"), take("resamples"), take("seed"), settings)
        try:
            command(inputs=inputs, plan=plan, **given)
        except UnequalLinesError as error:
            raise CopiaError(f"{str(error).removesuffix('.')} (--whole).") from error

    for option in reversed(_OPTIONS):
        option(gathered)
    return gathered


def _listed(values: Iterable[str]) -> tuple[str, ...]:
    return tuple(name.strip() for value in values for name in value.split(",") if name.strip())
