import os
import re
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import settings

from workbench.jobs.demo import SAMPLE
from workbench.jobs.translate import Options, translate
from workbench.plugins.loading import installed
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


@pytest.fixture
def install(tmp_path, monkeypatch):
    """`install(name, source)` leaves a plugin outside the checkout, as pip would, and returns its remover."""
    site, modules = tmp_path / "site", []

    def put(name, source):
        (record := site / f"outside_{name}-1.0.dist-info").mkdir(parents=True)
        (record / "METADATA").write_text(f"Metadata-Version: 2.1\nName: outside-{name}\nVersion: 1.0\n")
        (record / "entry_points.txt").write_text(f"[copia]\n{name} = outside_{name}\n")
        (site / f"outside_{name}.py").write_text(source, encoding="utf-8")
        monkeypatch.syspath_prepend(site)
        monkeypatch.setenv("PYTHONPATH", str(site), os.pathsep)  # for the child that an engine runs in
        modules.append(f"outside_{name}")
        installed.cache_clear()

        def remove():
            (record / "entry_points.txt").unlink()
            installed.cache_clear()

        return remove

    yield put
    installed.cache_clear()
    for module in modules:
        sys.modules.pop(module, None)


@pytest.fixture(scope="session")
def guide():
    """The plugin guide's blocks of code, and the plugin that they make up."""
    page = (Path(__file__).parents[1] / "docs/plugins.md").read_text("utf-8")

    def blocks(language, section="Writing a plugin"):
        text = page.split(f"\n## {section}\n")[1].split("\n## ")[0]
        return re.findall(f"```{language}\n(.*?)```", text, re.DOTALL)

    return SimpleNamespace(blocks=blocks, plugin="\n".join(blocks("python")))


@pytest.fixture(scope="session")
def fairseq_python():
    """A Python that has real fairseq, installed once into the user's own cache."""
    return finish(installed().modules["fairseq"].ENVIRONMENT.provide())
