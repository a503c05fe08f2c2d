"""Writing the draft: taking, confirming, moving about, reshaping sentences and links, notes and finding."""

from workbench.ui.workspace import Workspace
from workbench.ui.writing import drafting, filters, find, going, links, notes, splitting


def install(workspace: Workspace) -> None:
    for part in (drafting, going, splitting, links, filters, notes, find):
        part.install(workspace)
