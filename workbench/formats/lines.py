"""One segment a line: what other translation systems take in and give back."""

from workbench.formats.decoding import decode
from workbench.formats.edition import Edition


def read_lines(data: bytes) -> list[str]:
    """Blank lines count, as a system may have had nothing to say."""
    return [line.strip() for line in decode(data).removesuffix("\n").split("\n")]


def write(edition: Edition) -> bytes:
    lines = (" ".join(edition.texts[segment.id].plain.splitlines()) for segment in edition.book.segments())
    return "".join(f"{line}\n" for line in lines).encode()
