"""Having the book translated: the rest of it, or all of it again in another way."""

from PySide6.QtWidgets import QComboBox, QSpinBox

from workbench.engines.search import (
    BEAM,
    DIVERSE,
    EFFORTS,
    FORKS,
    OFFERS,
    QUICK,
    THOROUGH,
    TOP_K,
    TOP_P,
    WIDE,
)
from workbench.errors import CopiaError
from workbench.jobs.aim import RANKED
from workbench.jobs.engines import NEURAL
from workbench.jobs.ranking import PAPER_SEARCHES
from workbench.jobs.translate import MOST_CANDIDATES, SEARCHES, Options, last_style
from workbench.project.store import open_project
from workbench.ui.labels import plain_label
from workbench.ui.shell.forms import Form
from workbench.ui.shell.models import ModelChoice
from workbench.ui.shell.tailoring import BUSY, MethodFields, TailorDialog
from workbench.ui.workspace import Workspace

_SEARCHES = {
    FORKS: "Forks from the likeliest words",
    QUICK: "Quick: no forks, so less variety",
    THOROUGH: "Thorough: forks and a beam (slower)",
    BEAM: "Beam",
    WIDE: "Beam of 20, as in the paper (slow)",
    DIVERSE: "Diverse beam, in 3 groups (slow)",
    TOP_K: "Top-k sampling (slow)",
    TOP_P: "Top-p sampling (slow)",
}


def search_choice(method: QComboBox, chosen: str = SEARCHES[0]) -> QComboBox:
    """It turns to the paper's search when the method becomes the paper's, and back again."""
    box = QComboBox()
    for kind in SEARCHES:
        box.addItem(_SEARCHES[kind], kind)
    box.setCurrentIndex(box.findData(chosen))

    def follow() -> None:
        if method.currentData() != RANKED:
            box.setCurrentIndex(box.findData(chosen))
        elif box.currentData() not in PAPER_SEARCHES:
            box.setCurrentIndex(box.findData(WIDE))

    def widen() -> None:
        if (method.currentData(), box.currentData()) == (RANKED, BEAM):
            follow()

    method.currentIndexChanged.connect(follow)
    box.activated.connect(widen)
    follow()
    return box


class TranslateDialog(Form):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "Translate the book", "Translate")
        self._sitting = workspace.sitting
        desk = self._sitting.desk
        self.model = ModelChoice(self.form)
        self.model.offer(desk.book.language, desk.target_language, desk.run.recipe.model if desk.run else "")
        with open_project(desk.path) as project:
            self.model.style_note.setText(last_style(project))
        self.fields = MethodFields(self.form, desk.aim, desk.path.parent)
        last = Options().search_after(desk.run).kind
        self.search = search_choice(self.fields.choice, FORKS if last == OFFERS else last)
        self.candidates = QSpinBox(minimum=1, maximum=MOST_CANDIDATES, suffix=" for each sentence")
        self.search.currentIndexChanged.connect(self._suggest)
        self.form.addRow("&Search", self.search)
        self.form.addRow("&Candidates", self.candidates)
        self.model.renamed.connect(self._follow_model)
        self._suggest()
        note = (
            "Your draft and your picks stay as they are. Earlier candidates are kept, and come back with "
            "their settings."
        )
        self.form.addRow("", plain_label(note, quiet=True))

    def act(self) -> None:
        if self._sitting.runner.busy:
            raise CopiaError(BUSY)
        options = Options(
            self.model.chosen(),
            method=self.fields.method,
            search=None if self.model.is_text_engine else self.search.currentData(),
            candidates=self.candidates.value(),
            classifier=self.fields.own_classifier(),
            shelf=self.fields.own_shelf(),
            rank=self.fields.fixed_rank(),
            keep_tenses=self.fields.keep_tenses(),
            style=self.model.chosen_style(),
        )
        self._sitting.translate(options)
        self.accept()

    def _follow_model(self) -> None:
        if self.model.is_text_engine == self.form.isRowVisible(self.search):
            self._suggest()

    def _suggest(self) -> None:
        run, text = self._sitting.desk.run, self.model.is_text_engine
        if text:
            search = Options().offers_after(run)
        else:
            search = Options(NEURAL, search=self.search.currentData()).search_after(run)
        self.candidates.setValue(search.candidates)
        self.form.setRowVisible(self.search, not text)
        # Those find as many as there are.
        self.form.setRowVisible(self.candidates, search.kind not in EFFORTS.values())


def install(workspace: Workspace) -> None:
    sitting = workspace.sitting

    def ask() -> None:
        TranslateDialog(workspace).open()

    def carry_on() -> None:
        if sitting.runner.busy:
            sitting.said.emit(BUSY)
        elif sitting.desk.run:
            sitting.translate()
        else:
            ask()

    workspace.commands.add("translate", "&Translate the rest", carry_on, "Ctrl+T")
    workspace.commands.add("translate", "Translate &again with…", ask)
    workspace.commands.add("translate", "&Stop translating", sitting.runner.cancel)
    workspace.commands.add("pick", "Tailor &with…", lambda: TailorDialog(workspace).open())
