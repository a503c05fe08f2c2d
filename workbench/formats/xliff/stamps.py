"""What a file remembers of the project that sent it out: which project, which segment, and what target."""

import hashlib
import re
from dataclasses import dataclass

from workbench.book.text import Text
from workbench.formats.edition import Edition
from workbench.formats.xml import xml_safe

# Another tool's file keeps its own ids, so there the stamps go in an attribute, one for each segment.
STAMPS = "extradata"
NAMESPACE = "urn:copia:xliff"
STAMPS_2 = f"{{{NAMESPACE}}}sent"

_STAMP = re.compile(r"copia-([0-9a-f]{12})-([0-9]{1,12})-([0-9a-f]{12})")


@dataclass(frozen=True, slots=True)
class Stamp:
    project: str
    segment: int
    target: str

    def __str__(self) -> str:
        return f"copia-{self.project}-{self.segment}-{self.target}"

    def is_from(self, identity: str) -> bool:
        return bool(identity) and self.project == _digest(identity)

    def sent(self, target: Text | None) -> bool:
        return self.target == _digest_of(target)


def stamp(edition: Edition, segment: int, target: Text | None) -> str:
    return str(Stamp(_digest(edition.identity), segment, _digest_of(target)))


def read_stamp(written: str) -> Stamp | None:
    found = _STAMP.fullmatch(written)
    return Stamp(found[1], int(found[2]), found[3]) if found else None


def _digest_of(target: Text | None) -> str:
    """Blind to what tools change unasked: white space at the ends, and the spelling and order of tags."""
    text = Text(xml_safe(target.plain), target.marks).stripped() if target else Text()
    places = sorted((m.start, m.end, m.kind if m.start < m.end else "") for m in text.marks)
    return _digest(text.plain + "".join(f"\0{start} {end} {kind}" for start, end, kind in places))


def _digest(characters: str) -> str:
    return hashlib.blake2s(characters.encode(), digest_size=6).hexdigest()
