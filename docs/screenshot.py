"""Makes the README's picture: Dorian Gray beside its German translation, with a few sentences drafted.

    xvfb-run -a -s "-screen 0 1600x900x24" python docs/screenshot.py PROJECT [--dark]

PROJECT is `copia translate en.txt --from en --to de --reference de.txt` on Project Gutenberg's two texts.
It is copied, not changed.
"""

import argparse
import os
import shutil
import tempfile
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from workbench.ui.preferences import remember
from workbench.ui.theme import apply_theme
from workbench.ui.window import MainWindow

OPENING = "As the painter looked"


def wait(seconds):
    loop = QEventLoop()
    QTimer.singleShot(round(1000 * seconds), loop.quit)
    loop.exec()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("project", type=Path)
    parser.add_argument("--dark", action="store_true")
    parser.add_argument("-o", "--output", default=str(Path(__file__).with_name("window.png")))
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["COPIA_DATA"] = folder
        remember("reader/columns", ["source", "reference", "tailored", "draft"])
        application = QApplication([])
        apply_theme(asked.dark)
        window = MainWindow()
        window.resize(1560, 860)
        window.show()
        window.open(Path(shutil.copy(asked.project, folder)))
        while not window.workspace:
            wait(0.05)
        sitting = window.workspace.sitting
        source = sitting.desk.renderings["source"]
        sitting.go_to(
            next(number for number, text in source.items() if text.plain.startswith(OPENING)), "reference"
        )
        for command in ("Ctrl+M", "Ctrl+Return", "Ctrl+M"):
            window.activateWindow()
            wait(0.3)
            QTest.keySequence(application.focusWidget() or window, command)
        wait(8)
        window.grab().save(asked.output)
        window.close()


if __name__ == "__main__":
    main()
