"""The echo finder's tab."""

from workbench.ui.echoes.panel import EchoesPanel
from workbench.ui.workspace import Workspace


def install(workspace: Workspace) -> None:
    workspace.add_tool("Echoes", EchoesPanel(workspace), "find", "Ctrl+Shift+E")
