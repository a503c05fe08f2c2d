"""Names and terms that are always translated one way."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Term:
    source: str
    target: str
    note: str = ""
