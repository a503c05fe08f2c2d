"""Making a study."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QListWidget, QListWidgetItem, QSpinBox

from workbench.book.structure import PLAIN, REFERENCE, TAILORED
from workbench.book.study import Plan, Study
from workbench.jobs.study.answering import begin
from workbench.jobs.study.sampling import LARGEST, draw, translations
from workbench.ui.labels import plain_label, rendering_title
from workbench.ui.shell.forms import JobForm
from workbench.ui.workspace import Workspace

_TICKED, _NAME = Qt.CheckState.Checked, Qt.ItemDataRole.UserRole
_ABOUT = (
    "Readers rate how well they understand each translation, and judges hold it against the reference. "
    "Neither is told whose it is. The study keeps the texts as they are now."
)


class PlanDialog(JobForm):
    def __init__(self, workspace: Workspace, then: Callable[[], None]) -> None:
        super().__init__(workspace, "New study", "Make the study")
        self._sitting, self._then = workspace.sitting, then
        desk, usual = self._sitting.desk, Plan(())
        self.systems, self.reference, self.design = QListWidget(), QComboBox(), QComboBox()
        self.systems.setAccessibleName("Renderings to be judged")
        self.systems.setFixedHeight(120)
        self.reference.addItem("None: readers only", "")
        for name in (names := translations(desk)):
            row = QListWidgetItem(rendering_title(name, desk), self.systems)
            row.setData(_NAME, name)
            row.setCheckState(_TICKED if name in (PLAIN, TAILORED) else Qt.CheckState.Unchecked)
            self.reference.addItem(row.text(), name)
        self.reference.setCurrentIndex(max(self.reference.findData(REFERENCE), 0))
        self.design.addItem("Every version of each sentence, far apart", True)
        self.design.addItem("One version of each sentence (needs a reader for each rendering)", False)
        self.count = QSpinBox(minimum=1, maximum=LARGEST, value=usual.size)
        self.seed = QSpinBox(maximum=999_999_999, value=len(desk.studies))
        self.differing = QCheckBox("Only sentences that are translated &differently")
        self.paraphrases = QCheckBox("Readers &write down what each sentence means")
        self.paraphrases.setChecked(usual.paraphrases)
        about = (
            _ABOUT if names else "There is nothing to judge yet: translate the book, or import a translation."
        )
        self.form.addRow(plain_label(about, quiet=True))
        self.form.addRow("&Renderings", self.systems)
        self.form.addRow("&Judges' reference", self.reference)
        self.form.addRow("&Sentences", self.count)
        self.form.addRow("", self.differing)
        self.form.addRow("S&eed", self.seed)
        self.form.addRow("&A reader sees", self.design)
        self.form.addRow("", self.paraphrases)
        self.start.setEnabled(bool(names))

    def act(self) -> None:
        rows = map(self.systems.item, range(self.systems.count()))
        plan = Plan(
            tuple(row.data(_NAME) for row in rows if row.checkState() is _TICKED),
            self.reference.currentData(),
            self.count.value(),
            self.seed.value(),
            self.design.currentData(),
            self.paraphrases.isChecked(),
            self.differing.isChecked(),
        )
        self.run_and_close(draw(self._sitting.desk.snapshot(), plan), self._made)

    def _made(self, study: Study) -> None:
        self._sitting.do(begin(study))
        self._sitting.said.emit(f"The study has {len(study.items):,} of {study.pool:,} possible sentences.")
        self._then()
