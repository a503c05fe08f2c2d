"""A text as a tagger reads it, for the measures that need lemmas or parts of speech."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Token:
    """Punctuation and numbers are tokens too."""

    form: str
    lemma: str
    tag: str  # a universal part of speech, such as NOUN


Tagged = Sequence[Token]


def folded(lemma: str) -> str:
    """What lemmas are compared by. Dictionaries have ligatures, as in "vrĳ", where books have letters."""
    return unicodedata.normalize("NFKC", lemma.casefold()).replace("’", "'").replace("œ", "oe")
