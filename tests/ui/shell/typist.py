"""Types in a real window, for tests that need a process to kill or to confine."""

import errno
import itertools
import shutil
import subprocess
import sys
import time
from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from workbench.ui.shell.copies import CopyDialog
from workbench.ui.window import MainWindow


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        application.processEvents()
        time.sleep(0.005)


def type_in(project, text):
    window.open(project)
    wait_until(lambda: window.workspace)
    window.workspace.sitting.go_to(20)
    for letter in text:
        QTest.keyClicks(window.workspace.reader.editor, letter)
        yield letter
        application.processEvents()
        time.sleep(0.04)


def for_ever(project):
    for letter in type_in(project, itertools.cycle("abcdefg")):
        print(time.time(), letter, flush=True)


def rescue(project, copy):
    list(type_in(project, "Gerettet"))
    wait_until(window.banner.isVisible)
    print(window.banner.text.text())
    window.banner.remedy.click()
    dialog = window.findChild(CopyDialog)
    dialog.file.fill(copy)
    dialog.start.click()
    wait_until(lambda: window.workspace and window.workspace.sitting.desk.path == copy)
    assert not window.banner.isVisible()
    window.close()


def on_a_full_disk(project, copy):
    disk = project.with_name("disk")
    disk.mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=2m", "tmpfs", disk], check=True)
    project = Path(shutil.copy(project, disk))
    try:
        (disk / "ballast").write_bytes(bytes(3_000_000))
    except OSError as error:
        assert error.errno == errno.ENOSPC
    rescue(project, copy)


def read_only(project, copy):
    project.chmod(0o444)
    rescue(project, copy)


if __name__ == "__main__":
    application = QApplication([])
    window = MainWindow()
    window.show()
    globals()[sys.argv[1]](*map(Path, sys.argv[2:]))
