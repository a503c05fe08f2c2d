"""Everything that an open project's workspace is furnished with, in the order of its tabs and menu items."""

from workbench.ui import candidates, chapters, echoes, gauges, study, words, writing
from workbench.ui.reader import menus as reading
from workbench.ui.workspace import Workspace


def furnish(workspace: Workspace) -> None:
    reading.install(workspace)
    chapters.install(workspace)
    gauges.install(workspace)
    candidates.install(workspace)
    words.install(workspace)
    writing.install(workspace)
    echoes.install(workspace)
    study.install(workspace)
