"""Runs in BLEURT's environment, where Copia cannot be imported."""

import json
import sys
from importlib.metadata import version
from pathlib import Path

from bleurt.score import BleurtScorer

_AT_ONCE = 16


def main(asked: Path, answered: Path) -> None:
    request = json.loads(asked.read_bytes())
    checkpoint, units = request["model"], request["units"]
    scorer = BleurtScorer(checkpoint)
    with answered.open("a", encoding="utf-8", buffering=1) as answers:
        print(json.dumps(f"model:{Path(checkpoint).name}|bleurt:{version('bleurt')}"), file=answers)
        for start in range(0, len(units), _AT_ONCE):
            some = units[start : start + _AT_ONCE]
            for score in scorer.score(
                references=[unit["reference"] for unit in some],
                candidates=[unit["candidate"] for unit in some],
                batch_size=_AT_ONCE,
            ):
                print(json.dumps(float(score)), file=answers)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
