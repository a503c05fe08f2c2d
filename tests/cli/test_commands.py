import os
import re
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from workbench.cli import main
from workbench.jobs.demo import SAMPLE
from workbench.project.store import open_project

COPIA = Path(sys.executable).with_name("copia")
GERMAN = ["--from", "en", "--to", "de", "--model", "google-t5/t5-small"]


def copia(*arguments, cwd=None, **variables):
    headless = {
        k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    }
    return subprocess.run(
        [COPIA, *arguments], capture_output=True, text=True, cwd=cwd, env=headless | variables
    )


@pytest.fixture
def no_network():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        yield {"HF_ENDPOINT": f"http://127.0.0.1:{closed.getsockname()[1]}"}


def test_help_imports_nothing_heavy():
    shown = copia("--help", PYTHONPROFILEIMPORTTIME="1")
    imported = set(re.findall(r"\| +(\w+)", shown.stderr))
    assert "click" in imported
    assert not imported & {"torch", "spacy", "PySide6", "numpy", "transformers", "ctranslate2"}


def test_every_command_is_in_the_manual():
    manual = (Path(__file__).parents[2] / "docs" / "commands.md").read_text(encoding="utf-8")
    assert [name for name in main.commands if f"copia {name}" not in manual] == []


def test_with_no_display_the_demo_prints_its_gauges_and_its_project():
    shown = copia("demo")
    assert shown.returncode == 0
    assert re.search(r"^tailored +\d", shown.stdout, re.MULTILINE)
    assert Path(shown.stdout.rpartition("Saved ")[2].strip()).is_file()


def test_a_cached_model_needs_no_network(project, story, no_network):
    shown = copia("translate", story, *GERMAN, cwd=story.parent, **no_network)
    assert shown.returncode == 0
    assert "words/s" in shown.stderr
    assert story.with_suffix(".copia").is_file()


@pytest.mark.parametrize("blow", [signal.SIGKILL, signal.SIGINT])
def test_after_a_kill_the_same_command_gives_the_result_of_an_unbroken_run(project, tmp_path, blow):
    path = tmp_path / "killed.copia"
    command = ["translate", SAMPLE, *GERMAN, "-o", path]
    with subprocess.Popen([COPIA, *command], stderr=subprocess.PIPE, text=True) as running:
        next(line for line in running.stderr if "words/s" in line)
        running.send_signal(blow)
        assert "Traceback" not in running.stderr.read()
    assert running.returncode != 0
    with open_project(path) as partial, open_project(project) as whole:
        assert 0 < len(partial.candidates.all()) < len(whole.candidates.all())
        assert copia(*command).returncode == 0
        assert partial.candidates.all() == whole.candidates.all()
        assert partial.renderings.get("tailored") == whole.renderings.get("tailored")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("translate empty.txt --from en --to de", "empty"),
        ("translate binary.txt --from en --to de", "not text"),
        ("translate missing.txt --from en --to de", "missing.txt"),
        ("translate story.txt --from en --to klingon", "klingon"),
        ("translate story.txt --from en --to en", "Both languages"),
        ("translate story.txt --from eu --to la", "Basque"),
        ("translate story.txt --from en --to de", "network"),
        ("translate story.txt", "--from"),
        ("translate story.txt --from en --to de -o story.txt", "book being translated"),
        ("translate story.txt --from en --to de -o out.xyz", "format"),
        ("translate story.txt --from en --to de -o nowhere/out.copia", "no folder"),
        ("translate story.txt --from en --to de -o fake.copia", "not a Copia project"),
        ("translate story.txt --from en --to de --device cuda", "cuda"),
        ("new story.txt --from en --to de -o fake.copia", "already exists"),
        ("tailor story.txt", "not a Copia project"),
        ("export fake.copia -o out.txt", "not a Copia project"),
        ("story.txt", "no display"),
    ],
)
def test_bad_input_gets_one_sentence_and_harms_no_file(story, no_network, tmp_path_factory, command, cause):
    folder = story.parent
    (folder / "empty.txt").write_text("\n \n")
    (folder / "binary.txt").write_bytes(bytes(range(256)) * 20)
    (folder / "fake.copia").write_text("Dear diary")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    shown = copia(
        *command.split(), cwd=folder, COPIA_CACHE=str(tmp_path_factory.mktemp("cache")), **no_network
    )
    assert shown.returncode == 1
    (sentence,) = shown.stderr.splitlines()
    assert cause in sentence
    assert {path: path.read_bytes() for path in folder.iterdir()} == before
