"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])

method_option = click.option(
    "--method",
    metavar="steered|plain",
    help="Steer toward the target (the default), or keep the model's first choice.",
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
