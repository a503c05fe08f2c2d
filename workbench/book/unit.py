"""A source sentence and its translation, as translation tools exchange them."""

from dataclasses import dataclass

from workbench.book.text import Text


@dataclass(frozen=True, slots=True)
class Unit:
    source: Text
    target: Text | None
    segment: int | None = None  # its id in the project that sent it out, if one did
    untouched: bool = False  # its target is still what that project sent
    confirmed: bool = False
    note: str = ""
