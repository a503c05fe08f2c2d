"""Downloading language data into the cache, where it appears whole or not at all."""

import lzma
import shutil
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from urllib.parse import urlsplit

from workbench.errors import CopiaError
from workbench.language_data.catalogue import Kind, Resource, freedict_pair
from workbench.language_data.finding import found_copy
from workbench.progress import Job, Progress

LARGEST = 500_000_000  # bytes, downloaded or unpacked

_PATIENCE = 10  # seconds of silence
_BLOCK = 2**16
_DAMAGE = (zipfile.BadZipFile, tarfile.TarError, lzma.LZMAError, zlib.error, EOFError, ValueError)


def fetch(resource: Resource) -> Job[Path]:
    """Returns its folder."""
    place = resource.folder
    if place.exists():
        return place
    with _disk_faults(place):
        place.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix="unfinished-", dir=place.parent) as workshop:
            downloads, unpacked = Path(workshop, "downloads"), Path(workshop, "unpacked")
            downloads.mkdir()
            unpacked.mkdir()
            for address in resource.addresses:
                file = downloads / PurePosixPath(address).name
                yield from _download(resource, address, file)
                yield Progress(f"Unpacking {resource.name}")
                try:
                    _UNPACK[resource.kind](resource, file, unpacked)
                except _DAMAGE as error:
                    raise _unexpected(resource, address) from error
            if not place.exists():  # Another Copia may have fetched it meanwhile.
                unpacked.rename(place)
    return place


def remove(resource: Resource) -> None:
    """Only what Copia fetched."""
    if not resource.folder.exists():
        if other := found_copy(resource):
            raise CopiaError(
                f"Copia did not fetch {resource.name}; remove it from {other} as it was put there."
            )
        raise CopiaError(f"{resource.name} is not in the cache; `copia models` shows what is.")
    with _disk_faults(resource.folder), tempfile.TemporaryDirectory(dir=resource.folder.parent) as aside:
        resource.folder.rename(Path(aside, resource.name))


def _download(resource: Resource, address: str, file: Path) -> Job[None]:
    import requests

    stage, host, done = f"Downloading {resource.name}", urlsplit(address).hostname, 0
    yield Progress(stage)
    try:
        with requests.get(address, stream=True, timeout=_PATIENCE) as answer, file.open("wb") as stream:
            if not answer.ok:
                raise CopiaError(
                    f"{host} did not send {resource.name} (HTTP {answer.status_code}); "
                    "try again later, or install it on the system."
                )
            for block in answer.iter_content(_BLOCK):
                done += stream.write(block)
                if done > LARGEST:
                    raise _unexpected(resource, address)
                yield Progress(stage, done, max(done, resource.download_size), "bytes")
    except requests.RequestException as error:
        raise CopiaError(
            f"Copia could not download {resource.name} from {host}; check the network and try again."
        ) from error


def _unpack_wheel(resource: Resource, file: Path, folder: Path) -> None:
    """The pipeline's data, without the package's code."""
    with zipfile.ZipFile(file) as wheel:
        parts = [
            part for part in wheel.infolist() if part.filename.startswith(f"{resource.name}/{resource.name}-")
        ]
        if sum(part.file_size for part in parts) > LARGEST:
            raise ValueError("too large")
        wheel.extractall(folder, parts)  # zipfile makes no links, and drops `..` from paths
    if not any(folder.glob("*/*/config.cfg")):
        raise ValueError("no pipeline")


def _unpack_dictd(resource: Resource, file: Path, folder: Path) -> None:
    """Two plain files, under names of Copia's choosing."""
    pair = freedict_pair(*resource.languages)
    wanted = {f"{pair}.index", f"{pair}.dict.dz"}
    with tarfile.open(file, "r:xz") as archive:
        for member in archive:
            if member.offset_data + member.size > LARGEST:
                raise ValueError("too large")
            name = PurePosixPath(member.name).name.removeprefix("freedict-")
            if name in wanted and member.isfile() and (packed := archive.extractfile(member)):
                wanted.remove(name)
                with (folder / name).open("wb") as stream:
                    shutil.copyfileobj(packed, stream)
    if wanted:
        raise ValueError("no dictionary")


def _keep_hunspell(resource: Resource, file: Path, folder: Path) -> None:
    with file.open("rb") as stream:
        opening = stream.read(100).lstrip()
    if not opening or opening.startswith(b"<"):
        raise ValueError("a web page, such as a network's sign-in page")
    file.rename(folder / file.name)


_UNPACK = {Kind.PIPELINE: _unpack_wheel, Kind.DICTIONARY: _unpack_dictd, Kind.SPELLING: _keep_hunspell}


def _unexpected(resource: Resource, address: str) -> CopiaError:
    return CopiaError(
        f"What {urlsplit(address).hostname} sent is damaged, or is not {resource.name}; try again later."
    )


@contextmanager
def _disk_faults(place: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CopiaError(
            f"{place} cannot be changed ({error.strerror}); make room, or name another folder in COPIA_CACHE."
        ) from error
