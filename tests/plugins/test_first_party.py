import json
import subprocess
import venv
from pathlib import Path
from statistics import fmean

import numpy as np
import pytest

from workbench.jobs.measuring import Sample, measured
from workbench.plugins.loading import installed
from workbench.progress import finish

SOURCE = ["The lamp was lit.", "Nobody came.", "It rained " * 100, "Good night."]
REFERENCE = ["Die Lampe brannte.", "Niemand kam.", "Es regnete " * 100, "Gute Nacht."]
TEXTS = ["Die Lampe war an.", "Keiner ist gekommen.", "Es goss " * 100, ""]

# BLEURT cannot be installed from a package index. This has the signature of its documented scorer.
STAND_IN = """
class BleurtScorer:
    def __init__(self, checkpoint=None):
        open(checkpoint + "/bleurt_config.json").close()

    def score(self, *, references, candidates, batch_size=None):
        return [len(c) / len(r) for r, c in zip(references, candidates)]
"""


def figures(*keys, times=1):
    return finish(
        measured(Sample("mine", "de", TEXTS * times, SOURCE * times, REFERENCE * times, "en"), keys)
    )


@pytest.mark.parametrize("key", ["comet", "bleurt"])
def test_measuring_makes_no_environment_and_says_how_to(key, tmp_path):
    found = figures(key, "chrf")
    assert f"`copia plugins setup {key}`" in found[key].missing
    assert found["chrf"].value > 0
    assert not (tmp_path / "cache" / "environments").exists()


def test_a_comet_checkpoint_that_is_not_there_is_not_looked_for_on_the_hub(monkeypatch, tmp_path):
    monkeypatch.setenv("COPIA_COMET_MODEL", str(tmp_path / "mine"))
    assert "There is no COMET checkpoint" in figures("comet")["comet"].missing


def test_bleurts_runner_calls_a_stand_in_as_bleurts_documents_say(tmp_path, monkeypatch):
    venv.create(tmp_path / "own", symlinks=True)
    site = next((tmp_path / "own").glob("lib/*/site-packages"))
    for name, text in {
        "bleurt/score.py": STAND_IN,
        "BLEURT-0.0.2.dist-info/METADATA": "Name: BLEURT\nVersion: 0.0.2\n",
    }.items():
        (site / name).parent.mkdir()
        (site / name).write_text(text)
    monkeypatch.setenv("COPIA_BLEURT_PYTHON", str(tmp_path / "own"))
    assert "There is no BLEURT checkpoint" in figures("bleurt")["bleurt"].missing

    (tmp_path / "bleurt_config.json").touch()
    monkeypatch.setenv("COPIA_BLEURT_MODEL", str(tmp_path))
    figure = figures("bleurt", times=5)["bleurt"]
    expected = [len(text) / len(reference) for text, reference in zip(TEXTS, REFERENCE, strict=True)] * 5
    assert figure.value == pytest.approx(fmean(expected))
    assert [(each.value, each.unit) for each in figure.evidence()] == sorted(
        zip(expected, range(20), strict=True)
    )
    assert figure.recount(np.array([1, 1, 3])) == pytest.approx(expected[1] * 2 / 3)
    assert f"model:{tmp_path.name}|bleurt:0.0.2" in figure.signature


@pytest.mark.slow
def test_comet_is_set_up_and_gives_its_own_packages_scores(copia, tmp_path, monkeypatch):
    result = copia("plugins", "setup", "comet")
    assert result.exit_code == 0, result.output
    python, model = installed().modules["comet"].ENVIRONMENT.python(), tmp_path / "tiny"
    units = [{"src": s, "mt": t, "ref": r} for s, t, r in zip(SOURCE, TEXTS, REFERENCE, strict=True)]
    subprocess.run([python, Path(__file__).with_name("tiny_comet.py"), model, json.dumps(units)], check=True)
    expected = json.loads((model / "scores.json").read_text())
    assert np.diff(sorted(expected)).min() > 1e-4

    monkeypatch.setenv("COPIA_COMET_MODEL", str(model))
    figure = figures("comet", times=33)["comet"]
    assert figure.value == pytest.approx(fmean(expected), abs=1e-5), figure.missing
    by_unit = sorted(figure.evidence(), key=lambda each: each.unit)
    assert [each.value for each in by_unit] == pytest.approx(expected * 33, abs=1e-5)
    assert figure.signature.startswith("model:tiny-")
    assert "|unbabel-comet:2.2.7|" in figure.signature
