"""Ploeger et al.'s method: every sentence takes the same rank by its probability of being original text."""

from collections.abc import Mapping
from dataclasses import dataclass

from workbench.tailoring.choice import Choice


def unfitness(choice: Choice, index: int) -> str | None:
    """Why a candidate is not ranked, as a phrase that completes "It ...". The paper has no other guard."""
    if not choice.candidates[index].sound:
        return "failed a check"
    if neglected := choice.neglected(index):
        return f"lacks the glossary’s “{neglected[0].target}” for “{neglected[0].source}”"
    if index in choice.astray and index != choice.usual:
        return "has another form of address than is set"
    return None


@dataclass(frozen=True, slots=True)
class Rank:
    rank: int  # 1 is the most like original text
    among: int  # the paper's n: how many candidates are ranked, and so how many bins there are

    def entrants(self, choice: Choice) -> list[int]:
        """The likeliest candidates that are fit to be ranked. A pinned segment has none."""
        if choice.pinned is not None:
            return []
        fit = [index for index in range(len(choice.candidates)) if not unfitness(choice, index)]
        return sorted(fit, key=lambda index: -choice.candidates[index].score)[: self.among]

    def contested(self, choice: Choice) -> list[str]:
        """The texts whose probabilities `pick` needs."""
        entrants = self.entrants(choice)
        return [choice.candidates[index].text.plain for index in entrants] if entrants[1:] else []

    def order(self, choice: Choice, original: Mapping[str, float]) -> list[int]:
        """The entrants, the most original-like first. Of two that tie, the likelier comes first."""
        entrants = self.entrants(choice)
        if not entrants[1:]:
            return entrants
        return sorted(entrants, key=lambda index: -original[choice.candidates[index].text.plain])

    def pick(self, choice: Choice, original: Mapping[str, float]) -> int:
        """With fewer entrants than bins, the one as far down its list; halfway goes to the higher."""
        order = self.order(choice, original)
        if not order:
            return choice.start
        steps = max(self.among - 1, 1)
        return order[(2 * (self.rank - 1) * (len(order) - 1) + steps - 1) // (2 * steps)]
