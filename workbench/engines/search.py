"""How an engine looks for candidates."""

from dataclasses import dataclass, replace

FORKS, BEAM = "forks", "beam"
QUICK, THOROUGH = "quick", "thorough"  # the default without its forks, and with a beam's candidates as well
EFFORTS = {"quick": QUICK, "default": FORKS, "thorough": THOROUGH}  # each is a kind of search
# Ploeger et al.'s searches.
WIDE, DIVERSE, TOP_K, TOP_P = "wide", "diverse", "top-k", "top-p"
OFFERS = "offers"  # whatever a text engine gives
_WIDE_BEAMS = 20


@dataclass(frozen=True, slots=True)
class Search:
    kind: str = FORKS
    candidates: int = 5  # the most that a segment gets; with forks, that a faulty clause's repair gets
    seed: int = 0
    greedy: bool = False  # a beam of one

    @property
    def unforked(self) -> "Search":
        """The search for whole other translations."""
        return replace(self, kind=BEAM) if self.kind in EFFORTS.values() else self

    @property
    def width(self) -> int:
        """Beams kept alive. Fewer than the candidates, because a beam that ends makes room for another."""
        if self.greedy:
            return 1
        if self.kind == WIDE:
            return max(_WIDE_BEAMS, self.candidates)
        return max(2, -(-self.candidates * 3 // 5))


@dataclass(frozen=True, slots=True)
class Beginning:
    """The first characters of a translation, in the target's typography, for the model to carry on from."""

    text: str
    instead_of: str = ""  # a word that came next: each way on must then open with another word of its own
