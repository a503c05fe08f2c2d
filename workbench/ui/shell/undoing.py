"""Undo and Redo, which name the step that they would take."""

from PySide6.QtGui import QKeySequence

from workbench.ui.workspace import Workspace


def install(workspace: Workspace) -> None:
    sitting = workspace.sitting
    undo = workspace.commands.add("undo", "&Undo", sitting.undo, "Ctrl+Z")
    redo = workspace.commands.add("undo", "&Redo", sitting.redo)
    redo.setShortcuts([QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")])

    def name_steps() -> None:
        journal = sitting.journal
        for action, verb, steps in ((undo, "&Undo", journal.undoable), (redo, "&Redo", journal.redoable)):
            action.setText(f"{verb} {steps[-1].label.replace('&', '&&')}" if steps else verb)
            action.setEnabled(bool(steps))

    sitting.changed.connect(name_steps)
    name_steps()
