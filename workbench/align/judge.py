"""Evidence in, a score for each step out, by small networks fitted to links that people made."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from workbench.align.evidence import Evidence
from workbench.align.lattice import Floats, Ints, Steps
from workbench.paths import RESOURCES

WEIGHTS = RESOURCES / "calibration" / "alignment.json"

Weights = Mapping[str, Any]  # arrays by name; tensors while they are being fitted


@dataclass(frozen=True, slots=True)
class Case:
    """A lattice's steps as the networks take them."""

    links: Floats  # [steps with both sides, features]
    gaps: Floats  # [sentences, features]
    link_steps: Ints
    gap_steps: Ints
    gap_scores: Ints  # for each gap step, its place in the flattened [sentences, begins or goes on]
    size: int

    @staticmethod
    def of(evidence: Evidence, steps: Steps) -> "Case":
        links = np.flatnonzero((steps.down > 0) & (steps.across > 0))
        gaps = np.flatnonzero(steps.down + steps.across == 1)
        sentence = np.where(steps.down, steps.row, len(evidence.source.lengths) + steps.column)
        places = (2 * sentence + steps.goes_on)[gaps]
        return Case(evidence.of_links(steps[links]), evidence.of_gaps(), links, gaps, places, len(sentence))

    def scores(self, weights: Weights) -> Floats:
        scores = np.zeros(self.size)
        scores[self.link_steps] = network(weights, "link", self.links)[:, 0]
        scores[self.gap_steps] = network(weights, "gap", self.gaps).ravel()[self.gap_scores]
        return scores


def network(weights: Weights, name: str, features: Any) -> Any:
    """A linear model, corrected by one hidden layer."""
    hidden = (features @ weights[f"{name}_in"] + weights[f"{name}_threshold"]).clip(0)
    return features @ weights[f"{name}_direct"] + hidden @ weights[f"{name}_out"] + weights[f"{name}_bias"]


@cache
def fitted(with_meaning: bool) -> Weights:
    table = json.loads(WEIGHTS.read_bytes())["meaning" if with_meaning else "words"]
    return {name: np.array(values, np.float32) for name, values in table.items()}
