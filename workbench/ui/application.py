"""Starting the window."""

import signal
import sys
from pathlib import Path

from PySide6.QtWidgets import QApplication

from workbench.ui.theme import apply_theme
from workbench.ui.window import MainWindow


def run(path: Path | None) -> None:
    application = QApplication(["copia"])
    application.setApplicationName("Copia")
    # Background threads hand the interpreter back this often, which bounds the window's wait for it.
    sys.setswitchinterval(0.0005)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    apply_theme()
    window = MainWindow()
    window.show()
    if path:
        window.open(path)
    application.exec()
