import sys
import zipfile
from pathlib import Path

import psutil
import pytest

from workbench.errors import CopiaError
from workbench.plugins.environment import Environment
from workbench.progress import Progress, finish

MINE = Environment("mine", "Mine", ())


@pytest.fixture
def ask(tmp_path, monkeypatch):
    """`ask(source, request)` runs a script in the tests' own Python."""
    monkeypatch.setenv("COPIA_MINE_PYTHON", sys.executable)

    def job(source, request=None):
        (script := tmp_path / "runner.py").write_text(f"import json, os, sys, time\n{source}")
        return MINE.ask(script, request, lambda lines: Progress("Asking", lines))

    return job


def test_any_text_goes_there_and_back_whatever_the_script_prints(ask):
    request = ["line\nbreak\u2028", "“ß” 猫", ""]
    echo = "print('noise'); open(sys.argv[2], 'a').write(json.dumps(json.load(open(sys.argv[1]))))"
    assert finish(ask(echo, request)) == [request]


def test_a_failure_is_told_by_its_error(ask):
    source = "import atexit; atexit.register(print, 'bye', file=sys.stderr); raise ValueError('no weights')"
    with pytest.raises(CopiaError, match=r"^Mine failed \(ValueError: no weights\); check"):
        finish(ask(source))


def test_cancelling_ends_the_process(ask):
    job = ask("print(1, file=open(sys.argv[2], 'a'), flush=True); time.sleep(600)")
    next(progress for progress in job if progress.done == 1)
    [child] = [each for each in psutil.Process().children() if "runner.py" in " ".join(each.cmdline())]
    job.close()
    assert not child.is_running()


def test_cancelling_ends_what_the_process_started(ask):
    job = ask(
        "import subprocess; child = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(99)'])\n"
        "print(1, file=open(sys.argv[2], 'a'), flush=True); child.wait()"
    )
    next(progress for progress in job if progress.done == 1)
    [child] = [each for each in psutil.Process().children() if "runner.py" in " ".join(each.cmdline())]
    family = child.children()
    job.close()
    _, alive = psutil.wait_procs(family, timeout=1)
    assert family and all(each.status() == psutil.STATUS_ZOMBIE for each in alive)


def test_a_python_that_is_not_there_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("COPIA_MINE_PYTHON", str(tmp_path))
    with pytest.raises(CopiaError, match=r"COPIA_MINE_PYTHON is .* no Python"):
        MINE.python()


def test_setting_up_says_what_it_cannot_use(copia, tmp_path):
    assert "choose from bleurt, comet" in copia("plugins", "setup", "meteor").output
    assert "cannot be run" in copia("plugins", "setup", "COMET", "--python", tmp_path / "python").output


@pytest.mark.slow
def test_an_environment_is_whole_or_absent_and_made_once(tmp_path, monkeypatch):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    path = tmp_path / "tiny-1.0-py3-none-any.whl"
    environment = Environment("mine", "Mine", (str(path),))
    with pytest.raises(CopiaError, match="Installing Mine failed"):
        finish(environment.make())
    assert not environment.folder.exists()

    with zipfile.ZipFile(path, "w") as wheel:
        wheel.writestr("tiny.py", "")
        wheel.writestr("tiny-1.0.dist-info/METADATA", "Metadata-Version: 2.1\nName: tiny\nVersion: 1.0\n")
        wheel.writestr("tiny-1.0.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        wheel.writestr("tiny-1.0.dist-info/RECORD", "")
    finish(environment.make())
    (script := tmp_path / "runner.py").write_text(
        "import json, sys, tiny; open(sys.argv[2], 'a').write(json.dumps(tiny.__file__))"
    )
    [file] = finish(environment.ask(script, None, lambda _: Progress("")))
    assert Path(file).is_relative_to(environment.folder)
    assert list(environment.make()) == []
