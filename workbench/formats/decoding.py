"""Bytes to text."""

import re

import chardet

from workbench.errors import CopiaError

_LINE_END = re.compile(r"\r{0,2}\n|\r")  # a file converted to Windows line ends twice has two returns


def decode(data: bytes) -> str:
    """The text of a file in any common encoding, with no byte-order mark and with newlines for line ends."""
    guess = chardet.detect(data, max_bytes=len(data) or 1, prefer_superset=True, no_match_encoding=None)
    if guess["encoding"] is None:
        raise CopiaError("it is not text (it holds binary data); save it as plain text and choose that file.")
    return _LINE_END.sub("\n", data.decode(guess["encoding"]).replace("\ufeff", "").rstrip("\x1a"))


def decode_book(data: bytes) -> str:
    """As `decode`, but refuses a file with nothing to read in it."""
    text = decode(data)
    if not text.strip():
        raise CopiaError("it is empty; choose a file with text in it.")
    return text
