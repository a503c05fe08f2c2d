"""TTR, Yule's I and K, and MTLD."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from workbench import __version__
from workbench.metrics.precedence import precedence

FACTOR_TTR = 0.72
_SLICE = 5000  # tokens


@dataclass(frozen=True, slots=True)
class Diversity:
    """A text's lexical measures. One that is undefined for the text is None."""

    tokens: int
    types: int
    ttr: float | None
    yule_i: float | None
    yule_k: float | None
    mtld: float | None

    @classmethod
    def from_counts(cls, tokens: int, types: int, squares: int, factors: Sequence[float]) -> "Diversity":
        """From the sum of squared type frequencies, and the MTLD factors of each direction."""
        if not tokens:
            return cls(0, 0, None, None, None, None)
        return cls(
            tokens,
            types,
            ttr=types / tokens,
            yule_i=yule_i(types, squares),
            yule_k=1e4 * (squares - tokens) / tokens**2,
            mtld=sum(tokens / count for count in factors) / len(factors)
            if factors and types < tokens
            else None,
        )


def diversity(tokens: Sequence[Hashable]) -> Diversity:
    counts = counted(tokens)
    squares = sum(count * count for count in counts.values())
    return Diversity.from_counts(
        len(tokens), len(counts), squares, [_factors(tokens), _factors(tokens[::-1])]
    )


def counted(tokens: Sequence[Hashable]) -> Counter[Hashable]:
    """In slices, as no other thread runs during a count, and a whole book's takes longer than a keystroke."""
    counts: Counter[Hashable] = Counter()
    for start in range(0, len(tokens), _SLICE):
        precedence.give_way()
        counts.update(tokens[start : start + _SLICE])
    return counts


def signature(tokeniser: str = "words", batch: int | None = None) -> str:
    """What another person needs in order to get the same figures."""
    batches = f"|batch:{batch}" if batch else ""
    return f"tokens:{tokeniser}|mtld:{FACTOR_TTR},both-ways{batches}|copia:{__version__}"


def yule_i(types: int, squares: int) -> float | None:
    return types**2 / (squares - types) if squares > types else None


def factor_ends(tokens: Iterable[Hashable], start: int = 0) -> Iterator[int]:
    """The offset after each complete MTLD factor, where the first token stands at `start`."""
    seen: set[Hashable] = set()
    repeats = 0
    for token in tokens:
        if token not in seen:
            seen.add(token)
            continue
        # The running TTR falls only on a repeat.
        repeats += 1
        types = len(seen)
        if types / (types + repeats) <= FACTOR_TTR:
            start += types + repeats
            yield start
            precedence.give_way()
            seen = set()
            repeats = 0


def part_factor(remainder: Sequence[Hashable]) -> float:
    """How far the tokens after the last complete factor get toward another."""
    return (1 - len(set(remainder)) / len(remainder)) / (1 - FACTOR_TTR) if remainder else 0.0


def _factors(tokens: Sequence[Hashable]) -> float:
    ends = [0, *factor_ends(tokens)]
    return len(ends) - 1 + part_factor(tokens[ends[-1] :])
