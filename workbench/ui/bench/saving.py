"""Asking where to save, and in which format."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QFileDialog, QWidget

from workbench.ui.bench.shelf import usual_folder

TABLES = {"CSV": "csv", "LaTeX": "tex", "JSON": "json"}
FIGURES = {"PNG": "png", "SVG": "svg", "PDF": "pdf"}
REPORT = {"HTML": "html"}


def ask_where(
    parent: QWidget, title: str, stem: str, kinds: Mapping[str, str], then: Callable[[Path], Any]
) -> None:
    """A name with no ending gets the chosen format's. The dialog asks before a file is replaced."""
    suffixes = {f"{name} (*.{suffix})": suffix for name, suffix in kinds.items()}
    dialog = QFileDialog(parent, title, str(usual_folder()), ";;".join(suffixes))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(next(iter(suffixes.values())))
    dialog.selectFile(stem)
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(suffixes[chosen]))
    dialog.accepted.connect(lambda: then(Path(dialog.selectedFiles()[0])))
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()
