"""What every writer is given."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field

from workbench.book.candidate import Candidate
from workbench.book.structure import Book, Original, Rendering


@dataclass(frozen=True, slots=True)
class Edition:
    book: Book
    language: str  # of `texts`
    texts: Rendering  # what to write; every segment is present
    original: Original
    bilingual: bool = False  # each source paragraph is followed by its translation
    renderings: Mapping[str, Rendering] = field(default_factory=dict)  # all that the project holds
    candidates: Mapping[int, Sequence[Candidate]] = field(default_factory=dict)  # by segment id
    original_text: Mapping[str, float] = field(default_factory=dict)  # each candidate's probability of it
    flags: Mapping[int, Sequence[str]] = field(default_factory=dict)  # by segment id
    untranslated: Set[int] = frozenset()  # segments whose text in `texts` is only the source's
    confirmed: Set[int] = frozenset()  # segments whose draft the user has confirmed
    notes: Mapping[int, str] = field(default_factory=dict)  # the user's, by segment id
    identity: str = ""  # the project's, so that a file that comes back can be recognised
