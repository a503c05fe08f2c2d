"""The live gauges, the dial and the curve along the book."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from workbench.ui.gauges.curve import CurveView
from workbench.ui.gauges.dial import DialPanel
from workbench.ui.gauges.panel import GaugesPanel
from workbench.ui.gauges.reckoner import Reckoner
from workbench.ui.workspace import Workspace


def install(workspace: Workspace) -> None:
    reckoner = Reckoner(workspace.sitting, workspace)
    gauges, dial = GaugesPanel(workspace, reckoner), DialPanel(workspace, reckoner)
    curve = CurveView(workspace.sitting, reckoner)
    dial.proposed.connect(gauges.propose)
    workspace.right.addWidget(gauges, 1)
    workspace.right.addWidget(dial)
    workspace.below.addWidget(curve)
    for title, panel, first in (("Gauges", gauges, gauges.measured), ("Diversity curve", curve, curve)):
        escape = QShortcut(QKeySequence.StandardKey.Cancel, panel)
        escape.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        escape.activated.connect(workspace.setFocus)
        workspace.commands.add("place", title, partial(_visit, workspace.panels[title], first))


def _visit(holder: QWidget, first: QWidget) -> None:
    holder.show()
    first.setFocus()
