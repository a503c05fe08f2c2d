"""Ploeger et al.'s method: every sentence takes the same rank by its probability of being original text."""

from collections.abc import Mapping
from dataclasses import dataclass

from workbench.tailoring.choice import Choice


@dataclass(frozen=True, slots=True)
class Rank:
    rank: int  # 1 is the most like original text
    among: int  # the paper's n: how many candidates are ranked, and so how many bins there are

    def entrants(self, choice: Choice) -> list[int]:
        """The likeliest sound candidates that keep the glossary's terms. A pinned segment has none."""
        if choice.pinned is not None:
            return []
        fit = [i for i, each in enumerate(choice.candidates) if each.sound and not choice.neglected(i)]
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
