"""Where a paragraph stands in a page. Projects keep these for good, so they name positions, not findings."""

import re
from dataclasses import dataclass

INHERITED = "inherited"  # the origin of a mark that has no element of its own to write

_ORIGIN = re.compile(r"(.*?)\|(\d+):(?:(\d+)-(\d+)|@(\w+))(?:#.*)?", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Place:
    """An element's children from `start` to before `end`, with the text round them; or an attribute."""

    path: str
    element: int  # its number in document order, which is also what a mark's origin holds
    start: int = 0
    end: int = 0
    attribute: str = ""

    def as_origin(self, note: str = "") -> str:
        part = f"@{self.attribute}" if self.attribute else f"{self.start}-{self.end}"
        return f"{self.path}|{self.element}:{part}" + (f"#{note}" if note else "")


def place_of(origin: str) -> Place | None:
    found = _ORIGIN.fullmatch(origin)
    if not found:
        return None
    return Place(found[1], int(found[2]), int(found[3] or 0), int(found[4] or 0), found[5] or "")
