"""A study in which people judge a sample of a book's renderings, and what they have answered."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

RATINGS = range(1, 8)  # from no understanding to complete understanding


class Role(StrEnum):
    READER = "reader"  # sees a translation alone
    JUDGE = "judge"  # sees it beside the reference


class Verdict(StrEnum):
    VERBATIM = "verbatim"
    EQUIVALENT = "equivalent"
    UNGRAMMATICAL = "ungrammatical"  # but with the same meaning
    WRONG = "wrong"


@dataclass(frozen=True, slots=True)
class Plan:
    systems: tuple[str, ...]  # the renderings to be judged
    reference: str = ""  # the rendering that judges hold them against; with none there are only readers
    size: int = 20
    seed: int = 0
    every_version: bool = True  # or else a reader meets each sentence once
    paraphrases: bool = True
    differing: bool = False  # leave out sentences that all systems translate alike


@dataclass(frozen=True, slots=True)
class Item:
    """A sampled sentence as it stood when the study was made, or several that a rendering runs together."""

    segments: tuple[int, ...]
    source: str
    reference: str
    versions: Mapping[str, str]  # by system


@dataclass(frozen=True, slots=True)
class Card:
    """What an answer is about. It names no system, and systems that wrote the same text share it."""

    item: int  # in `Study.items`
    text: str


@dataclass(frozen=True, slots=True)
class Answer:
    rating: int | None = None
    paraphrase: str = ""
    verdict: Verdict | None = None
    saved: str = ""  # in ISO 8601

    @property
    def given(self) -> bool:
        """A paraphrase alone is one that its reader is still writing."""
        return self.rating is not None or self.verdict is not None


@dataclass(frozen=True, slots=True)
class Rater:
    name: str
    role: Role
    answers: Mapping[Card, Answer] = field(default_factory=dict)

    def has_answered(self, card: Card) -> bool:
        return card in self.answers and self.answers[card].given


@dataclass(frozen=True, slots=True)
class Study:
    id: str
    made: str  # in ISO 8601
    plan: Plan
    pool: int  # how many sentences the sample was drawn from
    items: tuple[Item, ...]  # in reading order
    raters: Mapping[str, Rater] = field(default_factory=dict)  # by name, in the order in which they joined

    def in_role(self, role: Role) -> list[Rater]:
        return [rater for rater in self.raters.values() if rater.role is role]
