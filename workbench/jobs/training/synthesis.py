"""Machine translation to learn from, kept as it is made so that a kill loses little."""

import json
from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future, wait
from dataclasses import replace
from pathlib import Path

from workbench.book.candidate import Candidate
from workbench.book.languages import language_name
from workbench.book.text import Text
from workbench.devices import CPU, choose_device
from workbench.engines.models import Model
from workbench.engines.process import IN_FLIGHT, ModelProcess
from workbench.engines.search import BEAM, Search
from workbench.progress import Job, Progress

Passage = tuple[str, ...]

_BATCH, _GPU_BATCH = 60, 500  # passages


def first_choices(
    passages: Sequence[Passage], model: Model, source: str, target: str, journal: Path | None = None
) -> Job[list[Passage]]:
    """The engine's first choice for each sentence, faults and all; "" where it has none.

    What the `journal` holds from an earlier call with the same passages is not translated again.
    """
    found = _recalled(journal) if journal else []
    if len(found) == len(passages):
        return found
    device = yield from choose_device()
    size = _BATCH if device.kind == CPU else _GPU_BATCH
    waiting = deque(passages[start : start + size] for start in range(len(found), len(passages), size))
    stage = f"Translating into {language_name(target)}"
    progress = Progress(stage, _words(passages[: len(found)]), _words(passages), "words")
    under_way: deque[tuple[int, Future[list[list[tuple[Candidate, ...]]]]]] = deque()
    with ModelProcess(model, source, target, device=device.kind) as process:
        while waiting or under_way:
            if waiting and len(under_way) <= IN_FLIGHT:
                batch = waiting.popleft()
                asked = process.translate([list(map(Text, each)) for each in batch], Search(BEAM, 1))
                under_way.append((_words(batch), asked))
            elif wait([under_way[0][1]], timeout=0.1).done:
                words, answer = under_way.popleft()
                made = [tuple(c[0].text.plain if c else "" for c in each) for each in answer.result()]
                found += made
                if journal:
                    with journal.open("a", encoding="ascii", newline="") as file:
                        file.write(json.dumps(made) + "\n")
                progress = replace(progress, done=progress.done + words)
            yield progress
    return found


def _words(passages: Sequence[Passage]) -> int:
    return sum(len(sentence.split()) for passage in passages for sentence in passage)


def _recalled(journal: Path) -> list[Passage]:
    """A line is a batch. One that a crash cut short is taken out."""
    journal.parent.mkdir(exist_ok=True)
    found: list[Passage] = []
    with journal.open("ab+") as file:
        file.seek(0)
        whole = 0
        for line in file:
            try:
                found += map(tuple, json.loads(line[: line.rindex(b"\n")]))
            except ValueError:
                break
            whole += len(line)
        file.truncate(whole)
    return found
