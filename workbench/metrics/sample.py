"""What is measured: one text, beside its source and reference where there are any."""

from collections.abc import Sequence
from dataclasses import dataclass

from workbench.errors import CopiaError


@dataclass(frozen=True, slots=True)
class Sample:
    """A unit is a segment, a group of aligned segments or a line. Each sequence has one text a unit."""

    name: str
    language: str
    texts: Sequence[str]
    source: Sequence[str] | None = None
    reference: Sequence[str] | None = None
    source_language: str = ""

    def __post_init__(self) -> None:
        for role, texts in ("source", self.source), ("reference", self.reference):
            if texts is not None and len(texts) != len(self.texts):
                raise CopiaError(
                    f"{self.name} has {len(self.texts):,} units but its {role} has {len(texts):,}; "
                    "give one text for each unit."
                )
