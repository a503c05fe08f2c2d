"""Having the book translated: the rest of it, or all of it again in another way."""

from PySide6.QtWidgets import QSpinBox

from workbench.errors import CopiaError
from workbench.jobs.translate import MOST_CANDIDATES, Options
from workbench.ui.labels import plain_label
from workbench.ui.shell.forms import Form
from workbench.ui.shell.models import ModelChoice
from workbench.ui.workspace import Workspace

_BUSY = "Copia is at work on this project; let it finish, or press Stop first."


class TranslateDialog(Form):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "Translate the book", "Translate")
        self._sitting = workspace.sitting
        desk = self._sitting.desk
        self.model = ModelChoice(self.form)
        self.model.offer(desk.book.language, desk.target_language, desk.run.recipe.model if desk.run else "")
        self.candidates = QSpinBox(minimum=1, maximum=MOST_CANDIDATES, suffix=" for each sentence")
        self.candidates.setValue(Options().search_after(desk.run).candidates)
        self.form.addRow("&Candidates", self.candidates)
        note = (
            "More candidates give tailoring more to choose from, and take longer. Your draft and your picks "
            "stay as they are. Earlier candidates are kept, and come back with their model and number."
        )
        self.form.addRow("", plain_label(note, quiet=True))

    def act(self) -> None:
        if self._sitting.runner.busy:
            raise CopiaError(_BUSY)
        self._sitting.translate(Options(self.model.chosen(), candidates=self.candidates.value()))
        self.accept()


def install(workspace: Workspace) -> None:
    sitting = workspace.sitting

    def ask() -> None:
        TranslateDialog(workspace).open()

    def carry_on() -> None:
        if sitting.runner.busy:
            sitting.said.emit(_BUSY)
        elif sitting.desk.run:
            sitting.translate()
        else:
            ask()

    workspace.commands.add("translate", "&Translate the rest", carry_on, "Ctrl+T")
    workspace.commands.add("translate", "Translate &again with…", ask)
    workspace.commands.add("translate", "&Stop translating", sitting.runner.cancel)
