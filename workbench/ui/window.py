"""The main window. It only puts panels together."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QMimeData, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QMenu, QStackedWidget, QVBoxLayout, QWidget

from workbench.errors import CopiaError
from workbench.jobs.demo import begin_sample
from workbench.jobs.desk.desk import Desk, open_desk
from workbench.jobs.keeping import Claim, backups_of
from workbench.jobs.methods import absence
from workbench.jobs.new import begun_project, names_project
from workbench.jobs.translate import Options
from workbench.progress import Job
from workbench.ui.background import Runner
from workbench.ui.bench import BenchDoor
from workbench.ui.commands import Commands, Menus
from workbench.ui.features import furnish
from workbench.ui.new_project import NewProjectDialog
from workbench.ui.shell import adapting, exporting, importing, translating, undoing
from workbench.ui.shell.arrangement import Arrangement, recalled_state, return_to_place
from workbench.ui.shell.copies import CopyDialog, RestoreDialog, UnsavedQuestion
from workbench.ui.shell.forms import JobForm, Mode, book_filter, browse, file_filter
from workbench.ui.shell.help import AboutDialog, ShortcutsDialog
from workbench.ui.shell.keeper import Banner, Keeper
from workbench.ui.shell.looks import Looks
from workbench.ui.shell.models import ModelsDialog
from workbench.ui.shell.welcome import Welcome, note_recent, recent_projects
from workbench.ui.sitting import Sitting
from workbench.ui.status import StatusStrip
from workbench.ui.workspace import Workspace


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("Copia")
        self.setAcceptDrops(True)
        if not self.restoreGeometry(recalled_state("geometry")):
            self.resize(1360, 700)
        self.workspace: Workspace | None = None
        self.status, self.banner, self.welcome = StatusStrip(), Banner(), Welcome()
        self._pages, self._runner, self._menus = QStackedWidget(), Runner(self), Menus(self.menuBar())
        self.status.watch(self._runner)
        self._runner.failed.connect(self.status.warn)
        self._pages.addWidget(self.welcome)
        self.setCentralWidget(centre := QWidget())
        layout = QVBoxLayout(centre)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self.banner)
        layout.addWidget(self._pages, 1)
        layout.addWidget(self.status)
        self.bench_door = BenchDoor(self, self._show_models)
        self.bench_door.lane.failed.connect(self.status.warn)
        self._add_commands(Commands(self._menus, self))
        self._hide_empty_menus()

    def open(self, path: Path) -> None:
        """A project, or a book to begin one with."""
        self._runner.submit(
            lambda: path if names_project(path) else begun_project(path), partial(self._found, path)
        )

    def open_sample(self) -> None:
        self._runner.run(begin_sample(), lambda path: self._enter(path, Options()))

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._may_leave(self.close):
            self._runner.close()
            self.bench_door.close()
            self._leave()
            _end_jobs(self)
        else:
            event.ignore()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _dropped_file(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)  # after a move, the sender would delete the book
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        if path := _dropped_file(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            self.open(path)

    def _add_commands(self, commands: Commands) -> None:
        def new() -> None:
            self._browse("Begin a book", book_filter())

        old = partial(self._browse, "Open a project", file_filter("Projects", [".copia"]))
        for button, action in (
            (self.welcome.book, commands.add("open", "Begin a &new book…", new, "Ctrl+N")),
            (self.welcome.project, commands.add("open", "&Open a project…", old, "Ctrl+O")),
            (self.welcome.sample, commands.add("open", "Open the &sample", self.open_sample)),
            (self.welcome.bench, commands.add("research", "&Bench", self.bench_door.open, "Ctrl+Shift+B")),
        ):
            button.clicked.connect(action.trigger)
        self.welcome.chosen.connect(self.open)
        commands.add("quit", "&Quit", self.close, "Ctrl+Q")
        commands.add("models", "&Models…", self._show_models)
        commands.add("help", "&Keyboard shortcuts", lambda: ShortcutsDialog(self).open(), "F1")
        commands.add("help", "&Messages", self.status.list_messages)
        commands.add("help", "&About Copia", lambda: AboutDialog(self).open())
        self._looks = Looks(self, commands)
        self._looks.restyled.connect(self.bench_door.restyle)

    def _hide_empty_menus(self) -> None:
        for menu in self.menuBar().findChildren(QMenu):
            menu.menuAction().setVisible(not menu.isEmpty())

    def _browse(self, title: str, kinds: str) -> None:
        folder = next((path.parent for path in recent_projects()), Path.home())
        browse(self, title, Mode.ExistingFile, str(folder), kinds, self.open)

    def _show_models(self) -> None:
        if not (dialog := self.findChild(ModelsDialog)):
            dialog = ModelsDialog(self)
            dialog.noticed.connect(self.status.say)
        dialog.show()  # not modal, as a download takes minutes
        dialog.raise_()
        dialog.activateWindow()

    def _found(self, path: Path, project: Path | None) -> None:
        if project:
            self._enter(project)
            return
        dialog = NewProjectDialog(path, self)
        dialog.noticed.connect(self.status.notify)
        dialog.made.connect(self._enter)
        dialog.open()

    def _enter(self, project: Path, translation: Options | None = None) -> None:
        if not self.workspace:
            self.banner.hide()
        self._runner.run(self._read(project.absolute()), lambda desk: self._sit(desk, translation))

    def _read(self, project: Path) -> Job[Desk]:
        try:
            return (yield from open_desk(project))
        except Exception:  # damage can show itself as any error at all
            if backups_of(project):
                self._runner.post(lambda: self._offer_backups(project))
            raise

    def _offer_backups(self, project: Path) -> None:
        if self.workspace:  # the banner is for the open project
            self._restore(project)
        else:
            text = f"{project.name} cannot be opened, but Copia has backups of it."
            self.banner.put_up(text, "&Restore a backup…", lambda: self._restore(project))

    def _restore(self, project: Path, identity: str = "") -> None:
        RestoreDialog(self, project, identity, self._enter).open()

    def _save_copy(self) -> None:
        def carry_on(copy: Path) -> None:
            self._leave()
            self._enter(copy)

        if self.workspace:
            CopyDialog(self, self.workspace.sitting, carry_on).open()

    def _saving_changed(self, trouble: str) -> None:
        if trouble and self.workspace:
            self.banner.put_up(
                f"Your changes are not being saved. {trouble}", "Save a copy…", self._save_copy
            )
        else:
            self.banner.hide()

    def _sit(self, desk: Desk, translation: Options | None) -> None:
        if self.workspace and self.workspace.sitting.desk.path.resolve() == desk.path.resolve():
            return
        if not self._may_leave(lambda: self._enter(desk.path, translation)):
            return
        try:
            claim = Claim(desk.path)
        except CopiaError as error:
            self.status.warn(str(error))
            return
        self._leave()
        self._claim, sitting = claim, Sitting(desk, self)
        sitting.said.connect(self.status.say)
        sitting.failed.connect(self.status.warn)
        sitting.saving_changed.connect(self._saving_changed)
        self._looks.restyled.connect(sitting.restyled)
        self.status.watch(sitting.runner)
        return_to_place(sitting)
        self.workspace = workspace = Workspace(sitting, self._menus)
        for feature in (undoing, importing, exporting, translating, adapting):
            feature.install(workspace)
        workspace.commands.add("keep", "Save a &copy…", self._save_copy)
        workspace.commands.add("keep", "&Restore a backup…", partial(self._restore, desk.path, desk.identity))
        workspace.commands.add("open", "C&lose the project", self._close_project, "Ctrl+W")
        furnish(workspace)
        workspace.destroyed.connect(self._workspace_gone)
        self._pages.setCurrentIndex(self._pages.addWidget(workspace))
        Arrangement(workspace)
        Keeper(sitting)
        self.bench_door.follow(sitting)
        self._hide_empty_menus()
        workspace.setFocus()
        self.setWindowTitle(f"{desk.book.title} ({desk.path.name}) – Copia")
        note_recent(desk.path)
        if absent := absence(desk.aim):
            self.status.warn(absent)
        if translation and len(desk.candidates) < len(desk.order):
            sitting.translate(translation)

    def _workspace_gone(self) -> None:
        QTimer.singleShot(0, self, self._hide_empty_menus)

    def _close_project(self) -> None:
        if self._may_leave(self._leave):
            self._leave()

    def _may_leave(self, otherwise: Callable[[], Any]) -> bool:
        """If not, the user is asked what to do, and `otherwise` is called once the project has been left."""
        if not (self.workspace and (trouble := self.workspace.sitting.save())):
            return True

        def leave() -> None:
            self._leave()
            otherwise()

        UnsavedQuestion(self, self.workspace.sitting, trouble, leave).open()
        return False

    def _leave(self) -> None:
        self.banner.hide()
        if workspace := self.workspace:
            _end_jobs(workspace)
            self.bench_door.follow(None)
            workspace.sitting.close()
            self._claim.release()
            self._pages.setCurrentWidget(self.welcome)
            workspace.sitting.deleteLater()
            workspace.deleteLater()
            self.workspace = None
            self.setWindowTitle("Copia")


def _end_jobs(owner: QWidget) -> None:
    for dialog in owner.findChildren(JobForm):
        dialog.done(0)


def _dropped_file(dropped: QMimeData) -> Path | None:
    return next((Path(url.toLocalFile()) for url in dropped.urls() if url.isLocalFile()), None)
