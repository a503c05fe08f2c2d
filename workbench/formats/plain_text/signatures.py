"""Documents that a text reader may be handed, but that are not plain text."""

import re

from workbench.errors import CopiaError
from workbench.formats.archive import refuse_foreign

_SIGNATURE = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*(?:(?P<RTF>\{\\rtf)|(?P<XML><(?:\?xml|tmx|xliff|martif|!DOCTYPE)\b)|(?P<ZIP>PK\x03\x04))"
)
_WAYS_OUT = {
    "RTF": "open it, save it as .docx, and choose that file",
    "XML": "give it its format's extension, such as .xlf, .tmx, .tbx or .html",
    "ZIP": "unpack it, or give it its format's extension, such as .epub or .docx",
}


def refuse_documents(data: bytes) -> None:
    refuse_foreign(data)
    if (found := _SIGNATURE.match(data)) and (kind := found.lastgroup):
        raise CopiaError(f"it is in {kind} format, not plain text; {_WAYS_OUT[kind]}.")
