import shutil
from pathlib import Path

import pytest

from workbench.jobs.demo import SAMPLE
from workbench.jobs.importing import import_file
from workbench.progress import finish
from workbench.ui.gauges.panel import GaugesPanel


@pytest.fixture(scope="session")
def _abridged(_translated_sample, tmp_path_factory):
    folder = tmp_path_factory.mktemp("abridged")
    paragraphs = SAMPLE.with_name("de.txt").read_text(encoding="utf-8").strip().split("\n\n")
    (folder / "de.txt").write_text("\n\n".join(paragraphs[:-8]), encoding="utf-8")
    project = Path(shutil.copy(_translated_sample, folder))
    finish(import_file(project, folder / "de.txt", "reference"))
    return project


@pytest.fixture
def project(_abridged, tmp_path):
    """The sample, with a human translation that leaves out the end."""
    return Path(shutil.copy(_abridged, tmp_path))


@pytest.fixture
def gauges(workspace, qtbot):
    panel = workspace.findChild(GaugesPanel)
    qtbot.waitUntil(lambda: panel.reading is not None)
    return panel
