"""Options that several commands share."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])

method_option = click.option(
    "--method",
    metavar="steered|plain",
    help="Steer toward the target (the default), or keep the model's first choice.",
)


def language_options(*, required: bool) -> Callable[[Command], Command]:
    source = click.option("--from", "source", metavar="L", required=required, help="The book's language.")
    target = click.option(
        "--to", "target", metavar="L", required=required, help="The translation's language."
    )
    return lambda command: source(target(command))
