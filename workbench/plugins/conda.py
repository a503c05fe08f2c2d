"""A program that installs from conda-forge: the user's own, or a micromamba that Copia fetches."""

import hashlib
import io
import platform
import shutil
import sys
import tarfile
from pathlib import Path

from workbench.errors import CopiaError
from workbench.progress import Job, Progress
from workbench.saving import saved_whole

_ADDRESS = "https://conda.anaconda.org/conda-forge/{}/micromamba-2.9.0-0.tar.bz2"
_BUILDS = {  # conda-forge's name for the platform, and the archive's SHA-256
    ("linux", "x86_64"): ("linux-64", "8761c382127e6363bd9e0a2451aa3ef90d071a79133f736e2f759a3bf13040dd"),
    ("linux", "aarch64"): (
        "linux-aarch64",
        "e705ffeed90ce0659eb546e4b1e1028c9eaf0bc9cc854867b19ac5ce0ba5852f",
    ),
}
_PATIENCE = 30  # seconds of silence from the server


def conda_program(folder: Path, instead: str) -> Job[list[str]]:
    """The start of its command line. What is fetched is kept in `folder`; `instead` is another way out."""
    if found := next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None):
        return [found]
    program = folder / "micromamba"
    if not program.is_file():
        yield from _fetch(program, f"install micromamba, mamba or conda, or {instead}")
    return [str(program), "--root-prefix", str(folder / "conda")]


def _fetch(program: Path, way_out: str) -> Job[None]:
    import requests

    if not (build := _BUILDS.get((sys.platform, platform.machine()))):
        raise CopiaError(f"Copia has nothing to install from conda-forge with; {way_out}.")
    archive = bytearray()
    try:
        with requests.get(_ADDRESS.format(build[0]), stream=True, timeout=_PATIENCE) as response:
            response.raise_for_status()
            total = int(response.headers.get("Content-Length", 0))
            for block in response.iter_content(2**16):
                archive += block
                yield Progress("Downloading micromamba", len(archive), total, "bytes")
    except requests.RequestException as error:
        raise CopiaError(f"micromamba could not be downloaded; check the connection, {way_out}.") from error
    if hashlib.sha256(archive).hexdigest() != build[1]:
        raise CopiaError(f"The download of micromamba does not match its checksum; try again, {way_out}.")
    with tarfile.open(fileobj=io.BytesIO(archive)) as files, saved_whole(program, replace=True) as partial:
        packed = files.extractfile("bin/micromamba")
        assert packed
        partial.write_bytes(packed.read())
        partial.chmod(0o755)
