"""A source sentence and its translation, as translation tools exchange them."""

from collections.abc import Callable
from dataclasses import dataclass, field

from workbench.book.text import Text


@dataclass(frozen=True, slots=True)
class Unit:
    source: Text
    target: Text | None
    segment: int | None = None  # its id in the project that sent it out, if one did
    untouched: bool = False  # its target is still what that project sent
    confirmed: bool = False
    note: str = ""
    was_sent: Callable[[Text], bool] | None = field(default=None, compare=False)  # as its target, by us
