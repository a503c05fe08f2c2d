import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from workbench.cli import main

pytestmark = pytest.mark.slow

PAGE = Path(__file__).parents[3] / "docs" / "comparing.md"
EXAMPLES = re.findall(r"```console\n\$ copia (.*?)\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)


@pytest.fixture(autouse=True)
def _in_the_corpus(shared, monkeypatch):
    monkeypatch.chdir(shared / "corpus")


@pytest.mark.parametrize("number", [0, 1])
def test_each_worked_example_prints_what_the_page_shows(number):
    command, shown = EXAMPLES[number]
    printed = CliRunner().invoke(main, shlex.split(command)).stdout
    for part in shown.split("...\n"):
        assert part in printed


@pytest.mark.parametrize(("keys", "only"), [(["bleu", "chrf"], ""), (["ter"], "TSU-HITs")])
def test_scores_are_those_of_sacrebleus_own_command(keys, only):
    folder = "wmt24-literary/en-de"
    files = sorted(map(str, Path(folder).glob(f"sys.{only or '*'}.txt")))
    options = ["-r", f"{folder}/refA.txt", "--to", "de", "-m", ",".join(keys), "--resamples", "0", "--json"]
    rows = json.loads(CliRunner().invoke(main, ["compare", *files, *options]).stdout)[0]["rows"][1:]
    assert len(rows) == (1 if only else 8)
    for file, (_, *ours) in zip(files, rows, strict=True):
        command = [sys.executable, "-m", "sacrebleu", f"{folder}/refA.txt", "-i", file, "-b", "-w", "6", "-m"]
        printed = subprocess.run([*command, *keys], capture_output=True, text=True, check=True).stdout
        assert ours == pytest.approx([float(each) for each in re.findall(r"\d+\.\d+", printed)], abs=1e-6)
