import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

from workbench.jobs.demo import SAMPLE
from workbench.jobs.translate import Options, translate
from workbench.progress import finish

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """Public-domain books and real files, kept beside the checkout."""
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("needs the corpus in ../shared")
    return folder


@pytest.fixture(autouse=True)
def _own_data_folder(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("COPIA_DATA", str(tmp_path_factory.mktemp("data")))


@pytest.fixture(scope="session")
def _translated_sample(tmp_path_factory):
    path = tmp_path_factory.mktemp("sample") / "sample.copia"
    finish(translate(SAMPLE, path, source="en", target="de", options=Options(model="google-t5/t5-small")))
    return path


@pytest.fixture
def project(_translated_sample, tmp_path):
    """The sample, translated into German by t5-small and tailored. Each test gets its own copy."""
    return Path(shutil.copy(_translated_sample, tmp_path))


@pytest.fixture
def story(tmp_path):
    path = tmp_path / "story.txt"
    path.write_text(
        "The lamp was lit. Nobody came to the door.\n\nIn the morning it _rained_.\n", encoding="utf-8"
    )
    return path
