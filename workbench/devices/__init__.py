"""Where models run. A GPU is first tried in a child process, where torch may load and a driver may crash."""

import ctypes
import json
import os
import runpy
import subprocess
import sys
import time
from contextlib import closing, suppress
from contextvars import ContextVar, copy_context
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from workbench.errors import CopiaError
from workbench.progress import Job, Progress, Result

AUTO, CPU, CUDA, MPS = DEVICES = ("auto", "cpu", "cuda", "mps")

_PREFERENCE = "COPIA_DEVICE"  # in the environment, so that child processes have it too
_TRIAL = "workbench.engines.neural.trial"
_PATIENCE = 180  # seconds; a cold disk takes a minute to load CUDA's libraries
CUDA_BUILD = "a CUDA build of torch, as docs/gpu.md shows"
NO_DRIVER = "no NVIDIA driver is installed"
# A step costs a GPU about the same for one sentence as for a thousand, and each job has its longest.
JOB_WORDS = {CUDA: 60_000, MPS: 20_000}
UPDATE = {CUDA: "update the driver", MPS: "update macOS"}


@dataclass(frozen=True, slots=True)
class Obstacle:
    cause: str  # a clause
    remedy: str = ""  # likewise


@dataclass(frozen=True, slots=True)
class Device:
    kind: str = CPU
    name: str = "CPU"
    obstacle: Obstacle | None = None  # to the GPU that would otherwise be in use

    @property
    def label(self) -> str:
        return f"{self.name} ({self.obstacle.cause})" if self.obstacle else self.name


@dataclass(frozen=True, slots=True)
class Placed(Progress):
    """Progress that tells which device the job has taken."""

    device: Device = Device()


_asked: ContextVar[str | None] = ContextVar("device", default=None)
_working: dict[str, Device] = {}  # GPUs that have passed their trial
_failed: dict[str, Device] = {}


def device_named(typed: str) -> str:
    if (kind := typed.strip().lower()) not in DEVICES:
        raise CopiaError(f"There is no device {typed!r}; choose one of {', '.join(DEVICES)}.")
    return kind


def prefer(asked: str) -> None:
    """For every job from now on that names no device of its own."""
    os.environ[_PREFERENCE] = device_named(asked)


def preference() -> str:
    return device_named(_asked.get() or os.environ.get(_PREFERENCE) or AUTO)


def on_device(asked: str | None, job: Job[Result]) -> Job[Result]:
    """The job, with another preference for all of its steps and for nothing that runs between them."""
    context = copy_context()
    if asked:
        context.run(_asked.set, asked)
    with closing(job):
        while True:
            try:
                progress = context.run(next, job)
            except StopIteration as end:
                result: Result = end.value
                return result
            yield progress


def choose_device() -> Job[Device]:
    """The preferred one. A GPU that is asked for by name and cannot be used is a `CopiaError`."""
    asked = preference()
    if asked == CPU:
        return Device()
    kind = asked if asked != AUTO else MPS if sys.platform == "darwin" else CUDA
    # `auto` keeps to its choice. A GPU that is named is tried again, since its fault may have been mended.
    if not (device := _working.get(kind) or (_failed.get(kind) if asked == AUTO else None)):
        obstacle = _plain_obstacle(kind)
        device = Device(obstacle=obstacle) if obstacle else (yield from try_gpu(kind))
        (_working if device.kind == kind else _failed)[kind] = device
    if device.obstacle and asked == AUTO:
        return Device(obstacle=device.obstacle)
    if device.obstacle and device.kind == CPU:
        remedy = f"{device.obstacle.remedy}, or " if device.obstacle.remedy else ""
        raise CopiaError(f"Copia cannot use {kind} because {device.obstacle.cause}; {remedy}choose the CPU.")
    return Device(device.kind, device.name)


@cache
def _plain_obstacle(kind: str) -> Obstacle | None:
    """What shows without loading torch, which is all that a computer with no GPU pays for."""
    if kind == MPS:
        return None if sys.platform == "darwin" else Obstacle("MPS is only on a Mac")
    torch = find_spec("torch")
    assert torch and torch.origin
    build = runpy.run_path(str(Path(torch.origin).with_name("version.py")))
    if build.get("hip"):  # AMD's cards go by the name cuda too
        return None
    try:
        ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")
    except OSError:
        return Obstacle(NO_DRIVER, "install one" if build["cuda"] else f"install one and {CUDA_BUILD}")
    return None if build["cuda"] else Obstacle("torch is a CPU-only build", f"install {CUDA_BUILD}")


def try_gpu(kind: str) -> Job[Device]:
    """The GPU, with an obstacle if it is merely slow; or the CPU, with the reason why the GPU failed."""
    deadline = time.monotonic() + _PATIENCE
    with subprocess.Popen(
        [sys.executable, "-P", "-m", _TRIAL, kind],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        start_new_session=True,  # Ctrl+C is for the caller, which then kills the child
    ) as child:
        try:
            while time.monotonic() < deadline:
                with suppress(subprocess.TimeoutExpired):
                    return _verdict(child.communicate(timeout=0.1)[0], kind)
                yield Progress("Trying the GPU")
        finally:
            child.kill()
    return Device(obstacle=Obstacle("the GPU did not answer", "restart the computer"))


def _verdict(printed: bytes, tried: str) -> Device:
    try:
        kind, name, obstacle = json.loads(printed.splitlines()[-1])
    except (IndexError, ValueError):
        return Device(obstacle=Obstacle("torch crashed when it tried the GPU", UPDATE[tried]))
    return Device(kind, name, obstacle and Obstacle(*obstacle))
