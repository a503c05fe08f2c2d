"""The glossary, the form of address, concordance and matches, and spelling."""

from workbench.ui.words import address, glossary, matches, spelling
from workbench.ui.workspace import Workspace


def install(workspace: Workspace) -> None:
    matches.install(workspace)
    glossary.install(workspace)
    address.install(workspace)
    spelling.install(workspace)
