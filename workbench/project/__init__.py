"""The SQLite file that holds a book and all work on it."""

import sys
from importlib import import_module

# sqlite-utils imports pandas wherever it is installed, which takes longer than most commands' own work.
if "pandas" not in sys.modules:
    sys.modules["pandas"] = None  # type: ignore[assignment]  # Python's way to make an import fail
    try:
        import_module("sqlite_utils")
    finally:
        del sys.modules["pandas"]
