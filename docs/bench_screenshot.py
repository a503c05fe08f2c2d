"""Makes the picture in bench.md: a project's table, and the sentences behind the machine's MTLD.

    QT_QPA_PLATFORM=offscreen python docs/bench_screenshot.py PROJECT

PROJECT is Alice's Adventures in Wonderland, made as `screenshot.py` describes. It is copied, not changed.
"""

import os
import shutil
import sys
import tempfile
from pathlib import Path

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication
from screenshot import wait

from workbench.ui.theme import apply_theme
from workbench.ui.window import MainWindow


def until(ready):
    while not ready():
        wait(0.05)


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["COPIA_DATA"] = folder
        application = QApplication([])
        apply_theme()
        window = MainWindow()
        window.open(Path(shutil.copy(sys.argv[1], folder)))
        until(lambda: window.workspace)
        window.bench_door.open()
        until(lambda: window.bench_door.bench)
        bench = window.bench_door.bench
        bench.resize(1200, 680)
        table, sentences = bench.tables.rows, bench.sentences.rows
        until(table.sheet.rowCount)
        table.setCurrentIndex(table.sheet.index(2, table.sheet.head.columns.index("MTLD")))
        until(sentences.sheet.rowCount)
        wait(0.5)
        picture = bench.grab().toImage().convertToFormat(QImage.Format.Format_RGB888)
        picture.save(str(Path(__file__).with_name("bench.png")), quality=0)
        window.close()
        application.quit()


if __name__ == "__main__":
    main()
