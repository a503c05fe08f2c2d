import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from workbench import plugin_api


def test_every_public_name_loads_and_the_guide_uses_no_other(guide):
    assert all(getattr(plugin_api, name) for name in dir(plugin_api))
    assert "workbench." not in guide.plugin


def test_the_guide_shows_the_apertium_plugin_as_it_is(guide):
    shipped = Path(__file__).parents[2] / "plugins/copia_apertium/__init__.py"
    assert guide.blocks("python", "Apertium") == [shipped.read_text("utf-8")]


@pytest.mark.slow
def test_the_guides_package_installs_with_pip_and_works_beside_a_broken_one(guide, tmp_path):
    [manifest], site = guide.blocks("toml"), tmp_path / "site"
    for name, source in (("example", guide.plugin), ("broken", "import a_package_that_is_not_there")):
        (package := tmp_path / name).mkdir()
        (package / "pyproject.toml").write_text(manifest.replace("example", name), "utf-8")
        (package / f"copia_{name}.py").write_text(source, "utf-8")
        pip = [sys.executable, "-m", "pip", "install", "--no-index", "--no-build-isolation"]
        subprocess.run([*pip, "--target", site, package], check=True, capture_output=True)
        shutil.rmtree(package)
    words = {"The": ["Das"], "house": ["Haus", "Gebäude"], "is": ["ist"], "old.": ["alt."], "new.": ["neu."]}
    (tmp_path / "words.json").write_text(json.dumps(words))
    (tmp_path / "story.paras").write_text(json.dumps(["The house is old.", "The house is new."]))

    def run(command):
        program, *arguments = shlex.split(command)
        done = subprocess.run(
            [Path(sys.executable).with_name(program), *arguments],
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": str(site)},
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
        assert done.stderr.count("The plugin broken is left out (ModuleNotFoundError") == 1
        assert "Traceback" not in done.stderr
        return done.stdout

    [commands] = guide.blocks("sh")
    *_, measured = map(run, commands.splitlines())
    german = json.loads((tmp_path / "german.paras").read_bytes())
    assert german == ["Das Gebäude ist alt.", "Das Gebäude ist neu."]
    assert "Words a unit" in measured
    assert "4.0" in measured
    run(commands.splitlines()[0].replace("story.copia", "at-once.paras --method longest"))
    assert json.loads((tmp_path / "at-once.paras").read_bytes()) == german
    assert (
        "example\n  engines:  wordlist\n  formats:  paragraphs (.paras)\n  measures: words_a_unit\n"
        "  methods:  longest\n"
    ) in run("copia plugins")
