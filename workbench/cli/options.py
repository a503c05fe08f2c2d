"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])


def _prefer(_context: click.Context, _option: click.Parameter, typed: str | None) -> None:
    if typed is not None:
        from workbench.devices import prefer

        prefer(typed)


device_option = click.option(
    "--device",
    metavar="auto|cpu|cuda|mps",
    callback=_prefer,
    expose_value=False,
    help="Where models run. By default a GPU if one works, and else the CPU.",
)
method_option = click.option(
    "--method",
    metavar="steered|ranked|plain|KEY",
    help="Steer toward the target (the default), rerank as Ploeger et al. do, keep the first choice, "
    "or use a method that `copia plugins` lists.",
)
classifier_option = click.option(
    "--classifier",
    metavar="PATH|shipped",
    help="An original-text classifier from `copia train classifier`. The project remembers it.",
)
shelf_option = click.option(
    "--shelf",
    metavar="FOLDER|shipped",
    help="For ranked: your own books to place this one among. The project remembers it.",
)
tenses_option = click.option(
    "--keep-tenses/--simple-past",
    default=None,
    help="Whether steering leaves the narration in the model's own tenses. The project remembers it.",
)
rank_option = click.option(
    "--rank", type=int, metavar="K", help="For ranked: take this rank, where 1 is most like original text."
)
reference_option = click.option(
    "--reference",
    type=Path,
    metavar="FILE",
    help="A human translation, in any format, to align with the book.",
)


def language_options(*, required: bool) -> Callable[[Command], Command]:
    source = click.option("--from", "source", metavar="L", required=required, help="The book's language.")
    target = click.option(
        "--to", "target", metavar="L", required=required, help="The translation's language."
    )
    return lambda command: source(target(command))
