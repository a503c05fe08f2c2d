import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from workbench.jobs.measuring import Sample, all_measures, measured
from workbench.progress import finish

CHECKOUT = Path(__file__).parents[2]
MEASURE = """from workbench import plugin_api as copia
@copia.hookimpl
def copia_measures(): return [copia.Measure({!r}, "Mine", "lexical", 1, None, print)]"""
HOOK = "from workbench.plugins import hookimpl\n@hookimpl\n"


def test_the_guides_plugin_adds_its_measure(guide, install, copia):
    install("length", guide.plugin)
    figures = finish(measured(Sample("mine", "en", ["One two three.", "Four."]), ["words_a_unit"]))
    assert figures["words_a_unit"].value == 2
    assert "  measures: words_a_unit\n" in copia("plugins").output


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("import a_package_that_is_not_there", "ModuleNotFoundError"),
        ("def", "SyntaxError"),
        ("raise SystemExit(1)", "SystemExit"),
        (HOOK + "def copia_measures(): return 1 / 0", "ZeroDivisionError"),
        (HOOK + "def copia_measures(): return ['mine']", "gave a str, not a Measure"),
        (HOOK + "def copia_measures(book): return []", "PluginValidationError"),
        (HOOK + "def copia_mesures(): return []", "unknown hook 'copia_mesures'"),
        (MEASURE.format("ttr"), "the key ttr is taken"),
        (MEASURE.format("comet"), "the key comet is taken"),
        (MEASURE.format("My key"), "not in snake_case"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_broken_plugin_is_reported_once_and_the_rest_carries_on(
    guide, install, copia, caplog, source, cause
):
    install("broken", source)
    install("length", guide.plugin)
    keys = [measure.key for measure in all_measures()]
    assert {"ttr", "comet", "bleurt", "words_a_unit"} <= set(keys)
    assert len(keys) == len(set(keys))
    assert re.search(
        f"\nbroken\n  The plugin broken (is left out|adds no measures) .*{cause}", copia("plugins").output
    )
    assert caplog.text.count("The plugin broken") == 1


@pytest.mark.slow
def test_the_first_party_plugins_load_from_a_wheel(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "build", "-w", "-o", tmp_path, CHECKOUT], check=True, capture_output=True
    )
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path)
    script = (
        "from workbench.jobs.plugins import list_plugins; list_plugins()\n"
        "import copia_bleurt, copia_comet; print(copia_bleurt.__file__, copia_comet.__file__, sep='\\n')"
    )
    files = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True).splitlines()
    assert len(files) == 2
    assert all(
        Path(file).is_relative_to(tmp_path) and Path(file).with_name("runner.py").exists() for file in files
    )
