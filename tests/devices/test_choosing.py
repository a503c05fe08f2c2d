import subprocess
import sys

import pytest

from workbench.devices import Device, Placed, choose_device, on_device, preference, try_gpu
from workbench.errors import CopiaError
from workbench.formats import read_book
from workbench.jobs.batches import _remaining
from workbench.jobs.translate import Options, translate
from workbench.progress import Progress, finish

ABSENT = "cuda" if sys.platform == "darwin" else "mps"


@pytest.fixture
def no_gpu():
    if finish(on_device("auto", choose_device())).kind != "cpu":
        pytest.skip("needs a computer with no GPU")


@pytest.mark.skipif(sys.platform == "darwin", reason="a Mac always tries its GPU")
@pytest.mark.usefixtures("no_gpu")
def test_with_no_gpu_auto_takes_the_cpu_says_why_and_neither_loads_torch_nor_starts_a_trial():
    script = """
import sys
from workbench.devices import choose_device, on_device
try:
    next(on_device("auto", choose_device()))
except StopIteration as end:
    print(end.value.label, "torch" in sys.modules)
"""
    printed = subprocess.check_output([sys.executable, "-c", script], text=True).strip()
    assert printed in {"CPU (no NVIDIA driver is installed) False", "CPU (torch is a CPU-only build) False"}


def test_a_gpu_that_cannot_be_used_is_refused_before_anything_is_written(story):
    job = translate(
        story, story.with_suffix(".copia"), source="en", target="de", options=Options(device=ABSENT)
    )
    with pytest.raises(CopiaError, match=f"cannot use {ABSENT} because .+; .*choose the CPU"):
        finish(job)
    assert list(story.parent.iterdir()) == [story]


def test_an_unknown_device_is_refused_and_a_known_one_may_be_in_capitals():
    assert Options(device="CUDA").device == "cuda"
    with pytest.raises(CopiaError, match="auto, cpu, cuda, mps"):
        Options(device="tpu")


def test_a_jobs_own_device_holds_in_its_steps_and_nowhere_else(monkeypatch):
    monkeypatch.setenv("COPIA_DEVICE", "mps")

    def job():
        yield Progress(preference())
        return preference()

    steps = on_device("cpu", job())
    assert (next(steps).stage, preference(), finish(steps)) == ("cpu", "mps", "cpu")
    assert finish(on_device(None, job())) == "mps"


def test_translating_tells_its_device_and_the_option_outranks_the_preference(project, monkeypatch):
    monkeypatch.setenv("COPIA_DEVICE", ABSENT)
    steps = translate(project, options=Options(device="cpu"))
    assert [each.device for each in steps if isinstance(each, Placed)] == [Device()]


@pytest.mark.usefixtures("no_gpu")
def test_a_trial_in_a_child_brings_back_torchs_reason():
    device = finish(try_gpu("cuda"))
    assert device.kind == "cpu"
    assert any(word in device.obstacle.cause for word in ("CPU-only", "driver"))


def test_a_torch_that_dies_in_its_trial_harms_nothing(tmp_path, monkeypatch):
    (tmp_path / "torch.py").write_text("import os; os._exit(139)")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert finish(try_gpu("cuda")).label == "CPU (torch crashed when it tried the GPU)"
    assert finish(try_gpu("mps")).obstacle.remedy == "update macOS"


def test_a_gpu_is_sent_larger_batches_and_a_resumed_run_repeats_them(tmp_path):
    path = tmp_path / "long.txt"
    path.write_text("\n\n".join(["The ferry crossed the river again" + " and again" * 47 + "."] * 700))
    book = read_book(path, "en")
    on_cpu, on_gpu = (list(_remaining(book, (), device)) for device in ("cpu", "cuda"))
    assert max(map(len, on_gpu)) > 2 * max(map(len, on_cpu))
    done = {segment.id for batch in on_gpu[:3] for passage in batch for segment in passage}
    assert list(_remaining(book, done, "cuda")) == on_gpu[3:] != []
