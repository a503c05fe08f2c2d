import subprocess
import sys

import pytest


def test_the_store_leaves_pandas_unloaded_and_importable():
    pytest.importorskip("pandas")
    script = "import sys, workbench.project.store; print('pandas' in sys.modules); import pandas"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"
