"""The zip files that EPUB, DOCX, ODT and XLSX are. Nothing is unpacked to disk, so no path can escape."""

import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Iterable, Mapping

from workbench.errors import CopiaError

MOST_PARTS = 50_000
LARGEST_UNPACKED = 2_000_000_000
LARGEST_TEXT_PART = 200_000_000

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError, OSError)
_ESCAPING = re.compile(r"^[/\\]|^[a-zA-Z]:|(?:^|[/\\])\.\.(?:[/\\]|$)")
_DAMAGED = "it is a damaged or incomplete archive; download or save it again."


def refuse_foreign(data: bytes) -> None:
    """Name the kinds of file that people bring by mistake, whatever their extension says."""
    if data[:1024].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"%PDF-") and not data.startswith(b"PK\x03\x04"):
        raise CopiaError("it is a PDF, which holds pages and not paragraphs; ask for the EPUB or Word file.")
    if data.startswith(_OLD_OFFICE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise CopiaError("it is protected by a password; save it without one.")
        raise CopiaError("it is in an old Office format (.doc or .xls); save it as .docx or .xlsx.")


class Archive:
    def __init__(self, data: bytes) -> None:
        if not data:
            raise CopiaError("it is empty; choose a file with text in it.")
        refuse_foreign(data)
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except _DAMAGE as error:
            raise CopiaError(_DAMAGED) from error
        # A name that leads outside is dropped, so that no export hands it on to a program that does unpack.
        files = (part for part in self._zip.infolist() if not part.filename.endswith("/"))
        self._parts = {_name(part): part for part in files if not _ESCAPING.search(part.filename)}
        # zipfile never yields more than a part declares, so the declared sizes are true bounds.
        if len(self._parts) > MOST_PARTS or sum(p.file_size for p in self._parts.values()) > LARGEST_UNPACKED:
            raise CopiaError(
                f"it unpacks to over {LARGEST_UNPACKED // 10**9} GB or {MOST_PARTS:,} files; split it up."
            )
        if any(part.flag_bits & 1 for part in self._parts.values()):
            raise CopiaError("it is protected by a password; save it without one.")

    def __contains__(self, name: str) -> bool:
        return name in self._parts

    def names(self) -> list[str]:
        return list(self._parts)

    def read(self, name: str, largest: int = LARGEST_TEXT_PART) -> bytes:
        if name not in self._parts:
            raise CopiaError(
                f"its part {name} is missing; check that the extension is right, or save it again."
            )
        if self._parts[name].file_size > largest:
            raise CopiaError(f"its part {name} unpacks to over {largest // 10**6} MB; split it up.")
        try:
            return self._zip.read(self._parts[name])
        except _DAMAGE as error:
            raise CopiaError(_DAMAGED) from error

    def rewritten(self, changes: Mapping[str, bytes]) -> bytes:
        """The same archive with some parts replaced or added."""
        names = sorted(dict.fromkeys([*self._parts, *changes]), key=lambda name: name != "mimetype")
        return packed((n, changes[n] if n in changes else self.read(n, LARGEST_UNPACKED)) for n in names)


def _name(part: zipfile.ZipInfo) -> str:
    """Many programs write names in UTF-8 without the flag that says so."""
    try:
        return part.filename if part.flag_bits & 0x800 else part.filename.encode("cp437").decode()
    except UnicodeError:
        return part.filename


def packed(parts: Iterable[tuple[str, bytes]]) -> bytes:
    """EPUB and ODT want `mimetype` first, and it is stored uncompressed as they ask."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in parts:
            method = zipfile.ZIP_STORED if name == "mimetype" else zipfile.ZIP_DEFLATED
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, data, method)
    return buffer.getvalue()
