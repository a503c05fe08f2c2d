"""The glossary, concordance and matches, and spelling."""

from workbench.ui.words import glossary, matches, spelling
from workbench.ui.workspace import Workspace


def install(workspace: Workspace) -> None:
    matches.install(workspace)
    glossary.install(workspace)
    spelling.install(workspace)
