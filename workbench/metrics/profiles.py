"""Frequency bands and parts of speech: the measures that are no single number."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from workbench.metrics.tagged import Tagged, folded

BANDS = ("1–9", "10–99", "100–999", "1,000–9,999", "10,000–99,999", "100,000+")
TAGS = (
    *("NOUN", "PROPN", "VERB", "ADJ", "ADV"),
    *("ADP", "AUX", "CCONJ", "DET", "NUM", "PART", "PRON", "SCONJ", "INTJ", "PUNCT", "SYM", "X"),
)
CONTENT_TAGS = frozenset(TAGS[:5])


@dataclass(frozen=True, slots=True)
class Profile:
    """A count for every band or tag, in a fixed order, or none if `missing` says what is needed."""

    counts: Mapping[str, int] = field(default_factory=dict)
    signature: str = ""
    missing: str = ""

    def relative_to(self, reference: "Profile") -> dict[str, float | None]:
        """Each count over the reference's. None where the reference has none."""
        theirs = reference.counts
        return {key: count / theirs[key] if theirs.get(key) else None for key, count in self.counts.items()}


def frequency_bands(frequencies: Iterable[int]) -> dict[str, int]:
    """How many types fall in each band."""
    digits = Counter(min(len(str(frequency)), len(BANDS)) for frequency in frequencies)
    return {band: digits[length] for length, band in enumerate(BANDS, 1)}


def tag_tokens(texts: Iterable[Tagged]) -> dict[str, int]:
    return _by_tag(token.tag for text in texts for token in text)


def tag_types(texts: Iterable[Tagged]) -> dict[str, int]:
    """A type is a form in any case, and counts under each tag that it is given."""
    written = {(token.form, token.tag) for text in texts for token in text}
    return _by_tag(tag for _, tag in {(folded(form), tag) for form, tag in written})


def _by_tag(tags: Iterable[str]) -> dict[str, int]:
    counts = Counter(tags)
    return {tag: counts[tag] for tag in TAGS}
