"""Bytes to text."""

import chardet

from workbench.errors import CopiaError


def decode(data: bytes) -> str:
    """The text of a file in any common encoding, without its byte-order mark and with "\\n" for line ends."""
    encoding = chardet.detect(data, max_bytes=len(data) or 1, prefer_superset=True, no_match_encoding=None)[
        "encoding"
    ]
    if encoding is None:
        raise CopiaError("it is not text (it holds binary data); save it as plain text and choose that file.")
    return data.decode(encoding).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
