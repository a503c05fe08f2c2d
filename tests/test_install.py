"""Copia as users get it: installed outside the checkout."""

import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[1]


def wheel(folder):
    subprocess.run(
        [sys.executable, "-m", "build", "--outdir", folder, CHECKOUT], check=True, capture_output=True
    )
    return next(folder.glob("*.whl"))


@pytest.mark.slow
@pytest.mark.parametrize("package", [wheel, lambda _: f"git+{CHECKOUT.as_uri()}"], ids=["wheel", "git"])
def test_the_main_job_runs_when_installed(package, tmp_path):
    home = tmp_path / "environment"
    venv.create(home, with_pip=True)
    subprocess.run([home / "bin" / "pip", "install", "-q", "--no-deps", package(tmp_path)], check=True)
    # The dependencies are borrowed. A folder named in a .pth file has its own .pth files ignored,
    # so the checkout's editable install stays out of sight.
    (next(home.glob("lib/*/site-packages")) / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    variables = {
        k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    }

    def output(*command):
        return subprocess.check_output(command, cwd=tmp_path, env=variables, text=True)

    assert str(home) in output(home / "bin" / "python", "-c", "import workbench; print(workbench.__file__)")
    assert "changed by tailoring" in output(home / "bin" / "copia", "demo")
