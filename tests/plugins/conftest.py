import os
import sys

import pytest
from click.testing import CliRunner

from workbench.cli import main
from workbench.plugins.loading import installed


@pytest.fixture(autouse=True)
def _fresh_plugins(tmp_path, monkeypatch):
    monkeypatch.setenv("COPIA_CACHE", str(tmp_path / "cache"))
    for name in [name for name in os.environ if name.startswith(("COPIA_COMET", "COPIA_BLEURT"))]:
        monkeypatch.delenv(name)
    installed.cache_clear()
    yield
    installed.cache_clear()


@pytest.fixture
def copia():
    return lambda *arguments: CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def install(tmp_path, monkeypatch):
    """`install(name, source)` leaves a plugin outside the checkout, as pip would."""
    site, modules = tmp_path / "site", []

    def put(name, source):
        (record := site / f"outside_{name}-1.0.dist-info").mkdir(parents=True)
        (record / "METADATA").write_text(f"Metadata-Version: 2.1\nName: outside-{name}\nVersion: 1.0\n")
        (record / "entry_points.txt").write_text(f"[copia]\n{name} = outside_{name}\n")
        (site / f"outside_{name}.py").write_text(source, encoding="utf-8")
        monkeypatch.syspath_prepend(site)
        modules.append(f"outside_{name}")

    yield put
    for module in modules:
        sys.modules.pop(module, None)
