"""The cells of an Excel workbook, as Excel shows them."""

import datetime
import io
import warnings
import zipfile
import zlib

from workbench.errors import CopiaError
from workbench.formats.archive import LARGEST_TEXT_PART, Archive
from workbench.formats.glossary.columns import MOST_COLUMNS, Row

_MOST_ROWS = 1_048_576  # Excel's own limit
# openpyxl passes on whatever its parsers raise. An XML error is a SyntaxError.
_DAMAGE = (
    LookupError,
    ValueError,
    TypeError,
    AttributeError,
    OSError,
    SyntaxError,
    zipfile.BadZipFile,
    zlib.error,
)


def read_sheets(data: bytes) -> dict[str, list[Row]]:
    """The rows of each visible sheet, by its name."""
    from openpyxl import load_workbook
    from openpyxl.utils.escape import unescape

    archive = Archive(data)
    for name in archive.names():
        if name.endswith(".xml"):
            archive.read(name, LARGEST_TEXT_PART)  # refuses a part that is too large or damaged
    sheets = {}
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions, which are not read
            for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
                if sheet.sheet_state == "visible":
                    sheet.reset_dimensions()  # some programs write wrong ones
                    rows = zip(range(_MOST_ROWS), sheet.iter_rows(values_only=True), strict=False)
                    sheets[sheet.title] = [
                        [unescape(_shown(value)) for value in row[:MOST_COLUMNS]] for _, row in rows if row
                    ]
    except _DAMAGE as error:
        raise CopiaError("it is not a sound Excel workbook; save it again as .xlsx or .csv.") from error
    return sheets


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    return "" if value is None else str(value)
