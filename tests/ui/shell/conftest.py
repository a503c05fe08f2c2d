import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture
def typist():
    """Starts typist.py, which is a window in a process of its own."""
    children = []

    def start(*arguments, under=()):
        if under and subprocess.run(["sh", "-c", f"{' '.join(under)} true"], capture_output=True).returncode:
            pytest.skip("needs Linux's user namespaces")
        command = [*under, sys.executable, Path(__file__).with_name("typist.py"), *arguments]
        children.append(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        return children[-1]

    yield start
    for child in children:
        child.kill()
        child.communicate()
