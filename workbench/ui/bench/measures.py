"""Which measures to take, and how."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QFormLayout, QTreeWidgetItem, QVBoxLayout, QWidget

from workbench.errors import CopiaError
from workbench.jobs.bench.pages import Outline
from workbench.jobs.comparing import Plan
from workbench.jobs.measuring import QUICK, Measure, Settings
from workbench.plugins.loading import installed
from workbench.ui.bench.shelf import checklist
from workbench.ui.bench.tab import chooser, refill
from workbench.ui.labels import plain_label

_ON, _OFF = Qt.CheckState.Checked, Qt.CheckState.Unchecked
_BATCH = 1000  # sentences, as Aranberri and Pascual have it


class MeasureChoice(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.tree = checklist("Measures")
        self.items: dict[str, QTreeWidgetItem] = {}  # by key
        self.left_out = plain_label()
        self.tests = QCheckBox("&Intervals and paired tests")
        self.tests.setChecked(True)
        self.batches = QCheckBox(f"Mea&ns of {_BATCH:,}-sentence batches")
        self.library = QCheckBox("Tokens as in Le&xicalRichness")
        self.baseline = chooser("Baseline")
        self.baseline.setEnabled(False)
        layout, form = QVBoxLayout(self), QFormLayout()
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.tree, 1)
        layout.addWidget(self.left_out)
        self.left_out.hide()
        for box in (self.tests, self.batches, self.library):
            layout.addWidget(box)
            box.toggled.connect(self.changed)
        form.addRow("Ba&seline", self.baseline)
        layout.addLayout(form)
        self.setFocusProxy(self.tree)
        self.tree.itemChanged.connect(self.changed)
        self.baseline.currentIndexChanged.connect(self.changed)

    def offer(self, measures: Sequence[Measure]) -> None:
        problems = installed().problems  # known once the measures have been listed
        self.left_out.setText("\n".join(problems.values()))
        self.left_out.setVisible(bool(problems))
        families: dict[str, QTreeWidgetItem] = {}
        with QSignalBlocker(self.tree):
            for measure in measures:
                if not (family := families.get(measure.family)):
                    family = families[measure.family] = QTreeWidgetItem(
                        self.tree, [measure.family.capitalize()]
                    )
                    family.setFlags(family.flags() | Qt.ItemFlag.ItemIsAutoTristate)
                item = self.items[measure.key] = QTreeWidgetItem(family, [measure.name])
                item.setCheckState(0, _ON if measure.key in QUICK else _OFF)
                family.setExpanded(family.isExpanded() or measure.key in QUICK)

    def follow(self, outline: Outline) -> None:
        refill(self.baseline, {name: name for name in outline.systems}, outline.baseline)
        self.baseline.setEnabled(len(outline.systems) > 1)

    def plan(self) -> Plan:
        keys = tuple(key for key, item in self.items.items() if item.checkState(0) == _ON)
        if self.items and not keys:
            raise CopiaError("Tick at least one measure.")
        settings = Settings(
            "lexicalrichness" if self.library.isChecked() else "words",
            _BATCH if self.batches.isChecked() else None,
        )
        resamples = Plan().resamples * self.tests.isChecked()
        return Plan(keys or QUICK, self.baseline.currentData() or "", resamples, settings=settings)
