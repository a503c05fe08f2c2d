import random

import pytest

from workbench.jobs.comparing import Inputs


def _lines(seed, vocabulary):
    chance = random.Random(seed)
    words = [first + second for first in "bdfgklmnprst" for second in ("al", "en", "ig", "or", "um", "ach")]
    return "".join(" ".join(chance.choices(words[:vocabulary], k=9)) + ".\n" for _ in range(20))


@pytest.fixture
def shelf(tmp_path):
    """Three books of line-parallel files, each richer than the last, in which gen2 is poorer than gen1."""
    for number in range(3):
        folder = tmp_path / "en-de" / f"book{number}"
        folder.mkdir(parents=True)
        for seed, (name, size) in enumerate({"source": 30, "reference": 40, "gen1": 20, "gen2": 8}.items()):
            (folder / f"{name}.txt").write_text(_lines(seed + 10 * number, size + 12 * number))
    return Inputs((tmp_path / "en-de",))
