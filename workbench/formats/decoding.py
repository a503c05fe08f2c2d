"""Bytes to text."""

import re
import unicodedata

import chardet

from workbench.errors import CopiaError

_LOOK_LIKE_ASCII = ("utf-7", "hz")  # "+Emphasis-" and "~{" are likelier to be what they seem
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f]")
_LINE_END = re.compile(r"\r(?:\r?\n)?")  # a file converted to Windows line ends twice has two returns


def decode(data: bytes) -> str:
    """The text of a file in any common encoding, with no byte-order mark and with newlines for line ends."""
    guess = chardet.detect(
        data,
        encoding_era=chardet.EncodingEra.ALL & ~chardet.EncodingEra.MAINFRAME,
        exclude_encodings=_LOOK_LIKE_ASCII,
        max_bytes=len(data) or 1,
        prefer_superset=True,
        no_match_encoding=None,
    )
    if guess["encoding"] is None:
        raise CopiaError("it is not text (it holds binary data); save it as plain text and choose that file.")
    try:
        text = data.decode(guess["encoding"])
    except UnicodeDecodeError as error:
        raise CopiaError(
            f"it is cut short or damaged at byte {error.start:,}; save or fetch it again."
        ) from error
    return _LINE_END.sub("\n", text.replace("\ufeff", "").rstrip("\x1a"))


def decode_book(data: bytes) -> str:
    """As `decode`, with accents composed and control characters gone. Refuses a file with nothing in it."""
    text = unicodedata.normalize("NFC", _CONTROL.sub("", decode(data)))
    if not text.strip():
        raise CopiaError("it is empty; choose a file with text in it.")
    return text
