"""Writing the translation to a file."""

from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QComboBox

from workbench.book.structure import SOURCE
from workbench.errors import CopiaError
from workbench.formats import XLIFF, Format, all_formats, format_of
from workbench.jobs.export import Exported, export
from workbench.progress import Job
from workbench.ui.labels import rendering_title
from workbench.ui.preferences import recall, remember
from workbench.ui.shell.forms import JobForm, Mode, PathField, add_plugin_problems
from workbench.ui.workspace import Workspace


def _formats() -> dict[str, tuple[Format, bool]]:
    """By title, each with whether it is XLIFF 2."""
    return {
        f"{known.title}{version} ({known.suffixes[0]})": (known, version == " 2")
        for known in all_formats()
        for version in ((" 1.2", " 2") if known is XLIFF else ("",))
        if known.write
    }


class ExportDialog(JobForm):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "Export", "Export")
        self._sitting = workspace.sitting
        desk = self._sitting.desk
        self.rendering, self.format = QComboBox(), QComboBox()
        self.rendering.addItem("My draft, with the tailored text where it is unwritten", None)
        for name in sorted(desk.renderings, key=lambda name: name == SOURCE):
            if desk.renderings[name]:
                self.rendering.addItem(rendering_title(name, desk), name)
        self._formats = _formats()
        self.format.addItems(list(self._formats))
        self.format.setCurrentText(recall("export/format", "Word (.docx)"))
        self.bilingual = QCheckBox("&Bilingual: give the source with the translation")
        self.file = PathField("Export to", Mode.AnyFile, desk.path.parent)
        self.replace = QCheckBox("&Replace the file of that name")
        self.form.addRow("&Text", self.rendering)
        self.form.addRow("&Format", self.format)
        self.form.addRow("", self.bilingual)
        self.form.addRow("&Save as", self.file)
        self.form.addRow("", self.replace)
        add_plugin_problems(self.form)
        self.format.currentIndexChanged.connect(self._format_chosen)
        self.file.line.textChanged.connect(self._file_named)
        self.file.fill(
            desk.path.with_name(f"{desk.path.stem}-{desk.target_language}{self._kind.suffixes[0]}")
        )
        self._format_chosen()

    @property
    def _kind(self) -> Format:
        return self._formats[self.format.currentText()][0]

    def act(self) -> None:
        output = self._suffixed(self.file.required())
        self.file.fill(output)
        if output.is_file() and not self.replace.isChecked():
            raise CopiaError(f"{output.name} exists already; tick Replace, or give another name.")
        remember("export/format", self.format.currentText())
        job = export(
            self._sitting.desk.path,
            output,
            rendering=self.rendering.currentData(),
            bilingual=self.bilingual.isChecked() and self.bilingual.isEnabled(),
            xliff_2=self._formats[self.format.currentText()][1],
        )
        self.run_and_close(self._once_saved(job), lambda exported: self._sitting.said.emit(exported.summary))

    def _once_saved(self, job: Job[Exported]) -> Job[Exported]:
        if trouble := self._sitting.save():
            raise CopiaError(f"The export would lack your latest changes, so save a copy first. {trouble}")
        return (yield from job)

    def _suffixed(self, path: Path) -> Path:
        known = format_of(path.name)
        if (known and known.key == self._kind.key) or path.is_dir():
            return path
        return path.with_name((path.stem if known else path.name) + self._kind.suffixes[0])

    def _format_chosen(self) -> None:
        self.bilingual.setEnabled(self._kind.holds_books and not self._kind.holds_units)
        if (path := self.file.path) and self._suffixed(path) != path:
            self.file.fill(self._suffixed(path))

    def _file_named(self, text: str) -> None:
        known = format_of(text.strip())
        if known and known.write and known.key != self._kind.key:
            titles = (title for title, (kind, _) in self._formats.items() if kind.key == known.key)
            self.format.setCurrentText(next(titles))
        self.replace.setChecked(False)
        self.form.setRowVisible(self.replace, bool(self.file.path and self.file.path.is_file()))


def install(workspace: Workspace) -> None:
    workspace.commands.add("exchange", "&Export…", lambda: ExportDialog(workspace).open(), "Ctrl+S")
