"""A Python environment of a plugin's own, for packages that cannot be installed beside Copia's."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil
from filelock import FileLock, Timeout

from workbench.errors import CopiaError
from workbench.paths import cache_folder
from workbench.progress import Job, Progress

_POLL = 0.2  # seconds between two chances to cancel
_VENV_PYTHON = "Scripts/python.exe" if sys.platform == "win32" else "bin/python"


@dataclass(frozen=True, slots=True)
class Environment:
    """As a plugin's `ENVIRONMENT`, it is what `copia plugins setup` makes."""

    plugin: str
    title: str
    requirements: tuple[str, ...]  # as pip takes them

    @property
    def folder(self) -> Path:
        return cache_folder().absolute() / "environments" / self.plugin

    @property
    def variable(self) -> str:
        return f"COPIA_{self.plugin.upper().replace('-', '_')}_PYTHON"

    def python(self) -> Path:
        """The one that the user points to, or else the one that `make` made."""
        if given := os.environ.get(self.variable):
            place = Path(given).expanduser().absolute()
            if not (python := _python_in(place) if place.is_dir() else place).is_file():
                raise CopiaError(
                    f"{self.variable} is {given}, where there is no Python; correct or unset it."
                )
            return python
        if not self.is_made():
            raise CopiaError(
                f"{self.title} runs in an environment of its own; make it with `copia plugins setup "
                f"{self.plugin}`, or set {self.variable} to a Python that has it."
            )
        return _python_in(self.folder)

    def provide(self) -> Job[Path]:
        """Like `python`, but an environment that is missing is made first."""
        if not (os.environ.get(self.variable) or self.is_made()):
            notice = f"Copia installs {self.title} in {self.folder}, this once."
            yield Progress(f"Installing {self.title}", notice=notice)
            yield from self.make()
        return self.python()

    def make(self, base: str | None = None) -> Job[Path]:
        """From the Python `base`, or Copia's own. An environment that is already whole is kept."""
        try:
            self.folder.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self.folder.with_suffix(".lock"), timeout=0):
                if not self.is_made():
                    yield from self._install(base)
        except Timeout as error:
            raise CopiaError(f"{self.title} is being set up already; wait for that to end.") from error
        except OSError as error:
            raise CopiaError(
                f"{self.folder} cannot be written ({error.strerror}); set COPIA_CACHE to another folder."
            ) from error
        return self.folder

    def ask(self, script: Path, request: object, progress: Callable[[int], Progress]) -> Job[list[Any]]:
        """Runs `script REQUEST ANSWERS`. It reads JSON from one file and adds lines of JSON to the other.

        `progress` is given the number of lines so far.
        """
        way_out = f"check its model, and the packages of {self.python()}"
        return self.follow(script, request, lambda answers: progress(len(answers)), way_out)

    def follow(
        self, script: Path, request: object, progress: Callable[[list[Any]], Progress], way_out: str
    ) -> Job[list[Any]]:
        """Like `ask`, but `progress` is given the answers so far."""
        python, answers = self.python(), list[Any]()
        with tempfile.TemporaryDirectory(prefix="copia-") as folder:
            asked, answered = Path(folder, "request.json"), Path(folder, "answers.jsonl")
            asked.write_text(json.dumps(request), encoding="utf-8")
            with answered.open("w+b") as stream:
                unfinished = b""

                def watch() -> Progress:
                    nonlocal unfinished
                    *lines, unfinished = (unfinished + stream.read()).split(b"\n")
                    answers.extend(map(json.loads, lines))
                    return progress(answers)

                yield from _run([python, "-I", script, asked, answered], watch, self.title, way_out)
        return [*answers, json.loads(unfinished)] if unfinished else answers

    def is_made(self) -> bool:
        whole = self._receipt.is_file() and _python_in(self.folder).is_file()
        return whole and tuple(self._receipt.read_text(encoding="utf-8").splitlines()) == self.requirements

    @property
    def _receipt(self) -> Path:
        return self.folder / "requirements.txt"

    def _install(self, base: str | None) -> Job[None]:
        progress = Progress(f"Installing {self.title}")
        try:
            commands, way_out = self._installation(base)
            for command in commands:
                yield from _run(command, lambda: progress, progress.stage, way_out)
            self._receipt.write_text("\n".join(self.requirements), encoding="utf-8")
        except BaseException:
            shutil.rmtree(self.folder, ignore_errors=True)
            raise

    def _installation(self, base: str | None) -> tuple[list[list[Any]], str]:
        """The commands that make it, and what to do if they fail."""
        venv = [base or sys.executable, "-I", "-m", "venv", "--clear", self.folder]
        # Compiling every module of torch takes longer than installing it, and few are ever imported.
        pip = [self.folder / _VENV_PYTHON, "-I", "-m", "pip", "install", "--no-compile", "--no-input"]
        way_out = f"check the connection, choose another Python with --python, or set {self.variable}"
        return [venv, [*pip, *self.requirements]], way_out


@dataclass(frozen=True, slots=True)
class CondaEnvironment(Environment):
    """From conda-forge. Its requirements are as conda takes them, with Python among them."""

    variant: str = ""  # parts one plugin's builds, such as "-cuda"

    @property
    def folder(self) -> Path:
        return cache_folder().absolute() / "environments" / f"{self.plugin}{self.variant}"

    def _installation(self, base: str | None) -> tuple[list[list[Any]], str]:
        instead = f"set {self.variable} to a Python that has {self.title}"
        if base:
            raise CopiaError(f"{self.title} brings its own Python; leave out --python, or {instead}.")
        conda = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
        if not conda:
            raise CopiaError(
                f"{self.title} needs micromamba, mamba or conda; put one on the path, or {instead}."
            )
        shutil.rmtree(self.folder, ignore_errors=True)  # what a killed run left
        create = ["create", "--yes", "--prefix", self.folder, "--override-channels", "--channel=conda-forge"]
        return [[conda, *create, *self.requirements]], f"check the connection, or {instead}"


def _python_in(folder: Path) -> Path:
    in_conda = folder / "python.exe"
    return in_conda if in_conda.is_file() else folder / _VENV_PYTHON


def _run(command: Sequence[Any], watch: Callable[[], Progress], what: str, way_out: str) -> Job[None]:
    """Cancelling it kills the process and all that it started. Its input closes if Copia is killed."""
    with tempfile.TemporaryFile() as log:
        try:
            process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=log)
        except OSError as error:
            raise CopiaError(f"{command[0]} cannot be run ({error.strerror}); name a Python.") from error
        with process:
            try:
                while process.returncode is None:
                    with suppress(subprocess.TimeoutExpired):
                        process.wait(_POLL)
                    yield watch()
            finally:
                if process.poll() is None:
                    _kill_family(psutil.Process(process.pid))
        if process.returncode:
            log.seek(0)
            raise CopiaError(f"{what} failed ({_cause(log.read(), process.returncode)}); {way_out}.")


def _kill_family(process: psutil.Process) -> None:
    with suppress(psutil.NoSuchProcess):
        process.suspend()  # so that it starts no more
        for child in process.children():
            _kill_family(child)
        process.kill()


def _cause(log: bytes, status: int) -> str:
    """The last line that names an error, as pip's and Python's do. Notices may follow it."""
    if status < 0:
        return "it was killed, perhaps for lack of memory"
    lines = [line.strip() for line in log.decode(errors="replace").splitlines() if line.strip()]
    lines = [re.sub(r"^\[rank\d+\]: *", "", line) for line in lines]  # torch.distributed's prefix
    errors = [line for line in lines if line.partition(":")[0].lower().endswith(("error", "exception"))]
    return (errors or lines or [f"exit status {status}"])[-1][:300].rstrip(".")
