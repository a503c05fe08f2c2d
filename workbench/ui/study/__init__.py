"""Human judgement in the window. Its dialogs are imported when first asked for."""

from workbench.ui.workspace import Workspace


def install(workspace: Workspace) -> None:
    def design() -> None:
        from workbench.ui.study.planning import PlanDialog

        PlanDialog(workspace, rate).open()

    def rate() -> None:
        from workbench.ui.study.booth import Booth

        Booth(workspace).open()

    def review() -> None:
        from workbench.ui.study.results import ResultsDialog

        ResultsDialog(workspace).open()

    def offer() -> None:
        for action in needing:
            action.setEnabled(bool(workspace.sitting.desk.studies))

    workspace.commands.add("study", "&New study…", design)
    needing = [
        workspace.commands.add("study", "&Take part in a study…", rate),
        workspace.commands.add("study", "&Study results…", review),
    ]
    workspace.sitting.changed.connect(offer)
    offer()
