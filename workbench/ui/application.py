"""Starting the window."""

import gc
import logging
import signal
import sys
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QApplication

from workbench.collecting import uncollected
from workbench.errors import CopiaError

if TYPE_CHECKING:
    from workbench.ui.window import MainWindow


def report_faults(window: "MainWindow") -> None:
    """Have an exception that nothing caught end as a sentence in the window."""

    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if isinstance(error, CopiaError | OSError):
            window.status.warn(str(error))
        else:
            logging.getLogger(__name__).error("A command failed", exc_info=error)
            window.status.warn(f"Copia met a fault of its own ({error!r}); your work is kept.")

    sys.excepthook = report


def favour_the_window() -> None:
    # Background threads hand the interpreter back this often, which bounds the window's wait for it.
    sys.setswitchinterval(0.0001)
    # By default, opening a long book spends a third of its time collecting nothing, and surveying it
    # sets off full collections that each stall the window for several frames.
    gc.set_threshold(2_000, 2, 10_000)


def run(path: Path | None) -> None:
    with uncollected():
        from workbench.jobs.originality import encoders_apart
        from workbench.ui.shell.looks import apply_chosen_theme
        from workbench.ui.window import MainWindow

    application = QApplication(["copia"])
    application.setApplicationName("Copia")
    favour_the_window()
    encoders_apart.set()
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    apply_chosen_theme()
    window = MainWindow()
    report_faults(window)
    window.show()
    if path:
        window.open(path)
    application.exec()
