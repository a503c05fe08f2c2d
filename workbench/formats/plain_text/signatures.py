"""Documents that decode as text but are not."""

import re

from workbench.errors import CopiaError

_SIGNATURE = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:(?P<RTF>\{\\rtf)|(?P<PDF>%PDF-\d))")


def refuse_documents(data: bytes) -> None:
    if found := _SIGNATURE.match(data):
        raise CopiaError(
            f"it is in {found.lastgroup} format, not plain text; "
            "open it, save or export it as plain text, and choose that file."
        )
