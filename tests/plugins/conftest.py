import os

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
