"""Fine-tuning a model on the user's own translations, while they work on."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFileDialog,
    QHBoxLayout,
    QListWidget,
    QListWidgetItem,
    QPushButton,
)

from workbench.book.structure import REFERENCE
from workbench.errors import CopiaError
from workbench.jobs.models import list_models
from workbench.progress import Job
from workbench.ui.labels import plain_label, reference_phrase
from workbench.ui.shell.forms import JobForm, Mode, file_filter
from workbench.ui.shell.translating import TranslateDialog
from workbench.ui.status import StatusStrip
from workbench.ui.workspace import Workspace

if TYPE_CHECKING:
    from workbench.jobs.training.adapting import Adapted

TITLE = "Adapt to my translations"
_KINDS = file_filter("Projects, memories and tables", [".copia", ".tmx", ".xlf", ".xliff", ".tsv", ".csv"])
_PATH = Qt.ItemDataRole.UserRole


class AdaptDialog(JobForm):
    """Not modal, and kept while the project is open, so its answers are there after a stop."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, TITLE, "Adapt", 560)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, on=False)
        self._workspace, self._sitting = workspace, workspace.sitting
        self._model = ""
        self.own, self.files, self.base = QCheckBox(), QListWidget(), QComboBox(editable=True)
        self.files.setFixedHeight(96)
        self.base.setToolTip("A name on the model hub, or a folder")
        self.add, self.remove = (QPushButton(text, autoDefault=False) for text in ("A&dd files…", "&Remove"))
        self.news, self._own_note = plain_label(), plain_label(quiet=True)
        self.away = self.buttons.addButton("&Keep working", self.buttons.ButtonRole.ActionRole)
        self.use = self.buttons.addButton("&Translate with it…", self.buttons.ButtonRole.ActionRole)
        self._lay_out()
        self._offer_bases()
        self.add.clicked.connect(self._browse)
        self.remove.clicked.connect(lambda: self.files.takeItem(self.files.currentRow()))
        self.files.currentRowChanged.connect(lambda row: self.remove.setEnabled(row >= 0))
        self.buttons.rejected.disconnect()
        self.buttons.rejected.connect(self._stop_or_close)
        self.away.clicked.connect(self.hide)
        self.use.clicked.connect(self._translate)
        self.noticed.connect(self._tell)
        self.runner.busy_changed.connect(self._working)
        self.runner.stopped.connect(lambda: self._tell("Stopped. Adapt carries on from the last checkpoint."))
        self.runner.failed.connect(self._sitting.failed)
        self.remove.setEnabled(False)
        self.use.hide()
        self._tell("")
        self._working(busy=False)

    def present(self) -> None:
        if not self.runner.busy:
            self._count_own()
        self.show()
        self.raise_()
        self.activateWindow()

    def add_files(self, paths: list[str]) -> None:
        for path in map(Path, paths):
            if path not in (*self._others(), self._sitting.desk.path):
                item = QListWidgetItem(path.name, self.files)
                item.setData(_PATH, str(path))

    def act(self) -> None:
        desk = self._sitting.desk
        data = [desk.path] * self.own.isChecked() + self._others()
        if not data:
            raise CopiaError("There is nothing to learn from; add past projects, memories or tables.")
        if not (base := self.base.currentText().strip()):
            raise CopiaError("Give the name or the folder of a model to start from.")
        self._tell("")
        self.use.hide()
        self.runner.run(
            self._adapting(desk.path, data, desk.book.language, desk.target_language, base), self._done
        )

    def reject(self) -> None:
        """Escape only hides it: hours of work are not stopped by a slip of the hand."""
        self.hide()

    def _stop_or_close(self) -> None:
        if self.runner.busy:
            self.runner.cancel()
        else:
            self.hide()

    def _adapting(
        self, project: Path, data: list[Path], source: str, target: str, base: str
    ) -> Job["Adapted"]:
        from workbench.jobs.training.adapting import adapt  # off the window's thread, and its start

        if trouble := self._sitting.save():
            raise CopiaError(trouble)
        return (yield from adapt(project, data, source, target, base))

    def _lay_out(self) -> None:
        about = (
            "A model learns your words and turns of phrase, on this computer. It needs thousands of "
            "sentences, and without a GPU it may take hours, while you work on."
        )
        row = QHBoxLayout()
        row.addWidget(self.add)
        row.addWidget(self.remove)
        row.addWidget(plain_label("Past projects, TMX memories, TSV tables", quiet=True), 1)
        self.own.setText("This &book")
        self.form.addRow(plain_label(about, quiet=True))
        self.form.addRow("Learn from", self.own)
        self.form.addRow("", self._own_note)
        self.form.addRow("&Other work", self.files)
        self.form.addRow("", row)
        self.form.addRow("&Start from", self.base)
        self.column.insertWidget(2, self.news)

    def _offer_bases(self) -> None:
        """By default no model from a folder, which may have learnt these very sentences."""
        desk = self._sitting.desk
        listings = list_models(desk.book.language, desk.target_language)
        self.base.addItems([listing.name for listing in listings])
        public = [listing for listing in listings if not Path(listing.name).is_absolute()]
        in_use = desk.run.recipe.model if desk.run else ""
        public.sort(key=lambda listing: (listing.name != in_use, not listing.cached))
        self.base.setCurrentText(public[0].name if public else "")

    def _count_own(self) -> None:
        desk = self._sitting.desk
        confirmed = len(desk.confirmed)
        parts = [f"{confirmed:,} confirmed sentence{'s' * (confirmed != 1)}"] if confirmed else []
        if desk.renderings.get(REFERENCE):
            parts.append(reference_phrase(desk))
        if bool(parts) != self.own.isEnabled() or not self._own_note.text():
            self.own.setChecked(bool(parts))
        self.own.setEnabled(bool(parts))
        self._own_note.setText(f"It has {' and '.join(parts) or 'no confirmed sentences yet'}.")

    def _others(self) -> list[Path]:
        return [Path(self.files.item(row).data(_PATH)) for row in range(self.files.count())]

    def _browse(self) -> None:
        dialog = QFileDialog(self, "Past translations", str(self._sitting.desk.path.parent), _KINDS)
        dialog.setFileMode(Mode.ExistingFiles)
        dialog.filesSelected.connect(self.add_files)
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def _working(self, busy: bool) -> None:
        self.cancel.setText("Stop" if busy else "Close")
        self.away.setVisible(busy)
        if busy:
            self.away.setFocus()
        elif not self.use.isHidden():
            self.use.setFocus()
            self.use.setDefault(True)

    def _tell(self, text: str) -> None:
        self.news.setText(text)
        self.news.setVisible(bool(text))

    def _done(self, adapted: "Adapted") -> None:
        self._model, card = adapted.model, adapted.card
        self._tell(
            f"The model is ready in “{Path(adapted.model).name}”, beside the project. On "
            f"{card.counts['valid']:,} of your sentences that it did not learn from, its BLEU is "
            f"{card.best_bleu:.1f}, where the base model has {card.base_bleu:.1f}."
        )
        self.use.show()
        self._sitting.said.emit("The adapted model is ready; choose it in Machine > Translate again with.")

    def _translate(self) -> None:
        self.hide()
        desk, dialog = self._sitting.desk, TranslateDialog(self._workspace)
        dialog.model.offer(desk.book.language, desk.target_language, self._model)
        dialog.open()


def install(workspace: Workspace) -> None:
    def ask() -> None:
        if not (dialog := workspace.findChild(AdaptDialog)):
            dialog = AdaptDialog(workspace)
            if status := workspace.window().findChild(StatusStrip):
                status.watch(dialog.runner)
        dialog.present()

    workspace.commands.add("models", "A&dapt to my translations…", ask)
