"""The live gauges, the dial and the curve along the book."""

from workbench.ui.gauges.reckoner import Reckoner
from workbench.ui.workspace import Workspace


def install(workspace: Workspace) -> None:
    Reckoner(workspace.sitting, workspace)
