"""For plugins: a quality measure that another package's model gives each unit, in another environment."""

import math
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from workbench.errors import CopiaError
from workbench.jobs.measuring.reading import signed
from workbench.metrics.figure import Evidence, Figure, Sums, ratio
from workbench.plugins.environment import Environment
from workbench.progress import Job, Progress


def mean_score(
    environment: Environment, runner: Path, model: str, columns: Mapping[str, Sequence[str]]
) -> Job[Figure]:
    """The runner is asked `{"model": model, "units": [{column: text}]}`.

    It answers with its signature, and then with each unit's score.
    """
    units = [dict(zip(columns, texts, strict=True)) for texts in zip(*columns.values(), strict=True)]
    if not units:
        return Figure(None)
    title = environment.title

    def progress(lines: int) -> Progress:
        return Progress(title, lines - 1, len(units), "sentences") if lines else Progress(f"Loading {title}")

    answers = yield from environment.ask(runner, {"model": model, "units": units}, progress)
    scores = answers[1:]
    if len(scores) != len(units) or not all(map(math.isfinite, scores)):
        raise CopiaError(f"{title} did not give a number for every sentence; check its model, {model}.")
    sums = Sums(np.column_stack([scores, np.ones(len(scores))]), ratio)
    return Figure(
        sums.whole(),
        signed(answers[0]),
        recount=sums,
        evidence=lambda: [Evidence(at, scores[at]) for at in np.argsort(scores, kind="stable").tolist()],
        shows=f"Each sentence's {title} score, lowest first.",
    )
