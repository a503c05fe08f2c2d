"""Choosing the method, the shelf and the classifier, and tailoring the book again with them."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QSpinBox

from workbench.errors import CopiaError
from workbench.jobs.aim import RANKED, SHIPPED, STEERED, Aim
from workbench.jobs.desk.dial import Plan, planned
from workbench.jobs.methods import absence, plugged_methods
from workbench.tailoring.classifier import CARD
from workbench.ui.labels import plain_label
from workbench.ui.shell.forms import JobForm, Mode, PathField, add_plugin_problems
from workbench.ui.workspace import Workspace

BUSY = "Copia is at work on this project; let it finish, or press Stop first."


def method_choice(chosen: str = STEERED) -> QComboBox:
    box = QComboBox()
    for _, method in plugged_methods():
        box.addItem(method.title, method.key)
    box.setCurrentIndex(max(box.findData(chosen), 0))
    return box


class MethodFields(QObject):
    """The method, and a row for each setting that it takes."""

    changed = Signal()

    def __init__(self, form: QFormLayout, aim: Aim, folder: Path) -> None:
        super().__init__(form)
        self._form = form
        self.choice = method_choice(aim.method)
        self.classifier = PathField("Classifier", Mode.ExistingFile, folder)
        self.classifier.line.setPlaceholderText("Copia's own, or one from “copia train classifier”")
        self.classifier.line.setText(aim.classifier or "")
        self.shelf = PathField("Shelf", Mode.Directory, folder)
        self.shelf.line.setPlaceholderText("Copia's own, or a folder of books in the source language")
        self.shelf.line.setText(aim.shelf or "")
        self.rank = QSpinBox()
        self.rank.setSpecialValueText("By the book's place on the shelf")
        self.rank.setToolTip("Rank 1 is the candidate that reads most like original text.")
        self.rank.setValue(aim.rank or 0)
        self.simple_past = QCheckBox("Tell the story in the simple &past")
        self.simple_past.setToolTip("In French and German: “demanda” for “a demandé”, outside speech.")
        self.simple_past.setChecked(not aim.keep_tenses)
        form.addRow("M&ethod", self.choice)
        form.addRow("C&lassifier", self.classifier)
        form.addRow("&Rank", self.rank)
        form.addRow("S&helf", self.shelf)
        form.addRow("", self.simple_past)
        if absent := absence(aim):
            form.addRow("", plain_label(absent))
        add_plugin_problems(form)
        self.choice.currentIndexChanged.connect(self._show_rows)
        self.choice.currentIndexChanged.connect(self.changed)
        self.rank.valueChanged.connect(self._show_rows)
        self._show_rows()

    @property
    def method(self) -> str:
        return str(self.choice.currentData())

    def own_classifier(self) -> Path | str:
        """An encoder is a folder, which is chosen by choosing any file in it."""
        path = self.classifier.path
        if path and path.is_file() and path.suffix != ".npz" and path.with_name(CARD).is_file():
            return path.parent
        return path or SHIPPED

    def own_shelf(self) -> Path | str | None:
        return (self.shelf.path or SHIPPED) if self.method == RANKED else None

    def keep_tenses(self) -> bool:
        return not self.simple_past.isChecked()

    def fixed_rank(self) -> int | None:
        return (self.rank.value() or None) if self.method == RANKED else None

    def _show_rows(self) -> None:
        self._form.setRowVisible(self.classifier, self.method in (STEERED, RANKED))
        self._form.setRowVisible(self.rank, self.method == RANKED)
        self._form.setRowVisible(self.shelf, self.method == RANKED)
        self._form.setRowVisible(self.simple_past, self.method == STEERED)
        self.shelf.setEnabled(not self.rank.value())


class TailorDialog(JobForm):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "Tailor the book", "Tailor")
        self._sitting = workspace.sitting
        desk = self._sitting.desk
        self.fields = MethodFields(self.form, desk.aim, desk.path.parent)
        stored = desk.run.recipe.candidates if desk.run else 1
        self.among = QSpinBox(minimum=1, maximum=stored, prefix="The ", suffix=" likeliest candidates")
        self.among.valueChanged.connect(self.fields.rank.setMaximum)
        self.among.setValue(desk.aim.candidates or stored)
        self.fields.rank.setMaximum(self.among.value())
        self.form.insertRow(2, "&Among", self.among)
        note = "Chooses among the candidates again. Your picks and your draft stay."
        self.form.addRow("", plain_label(note, quiet=True))
        self.noticed.connect(self._sitting.said)
        self.fields.changed.connect(self._show_rows)
        self._show_rows()

    def act(self) -> None:
        if self._sitting.runner.busy:
            raise CopiaError(BUSY)
        desk, fields = self._sitting.desk.snapshot(), self.fields
        aim = desk.aim.anew(fields.method, desk.aim.asked)
        aim = aim.with_files(fields.own_classifier(), fields.own_shelf()).with_tenses(fields.keep_tenses())
        fewer = fields.method == RANKED and self.among.value() < self.among.maximum()
        aim = replace(aim, rank=fields.fixed_rank(), candidates=self.among.value() if fewer else None)
        sitting = self._sitting

        def apply(plan: Plan) -> None:
            sitting.do(plan.change())
            sitting.said.emit(" ".join([f"Tailored again: {len(plan.texts):,} changed.", *plan.remarks]))

        self.run_and_close(planned(desk, aim), apply)

    def _show_rows(self) -> None:
        self.form.setRowVisible(self.among, self.fields.method == RANKED)
