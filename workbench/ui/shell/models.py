"""Choosing, fetching and removing models and language data."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import (
    QComboBox,
    QFormLayout,
    QLineEdit,
    QPushButton,
    QTreeWidgetItem,
    QWidget,
)

from workbench.book.languages import language_name, language_names
from workbench.engines.catalogue import encoder
from workbench.errors import CopiaError
from workbench.jobs.engines import is_allowed, leaving_notice, text_engines, text_model
from workbench.jobs.models import (
    DataListing,
    Listing,
    fetch_model,
    list_language_data,
    list_models,
    remove_model,
)
from workbench.jobs.translate import LONGEST_STYLE
from workbench.ui.labels import plain_label
from workbench.ui.shell.forms import JobForm, Mode, PathField, megabytes, table

OTHER, NONE = "A folder, or another model on the hub…", "No machine translation"


def aligning_note() -> str:
    """What the user should know before a translation is aligned."""
    listing = next(listing for listing in list_models() if listing.name == encoder().name)
    download = f" That first downloads a sentence encoder ({megabytes(listing.size)}, {listing.licence})."
    return "It is aligned with the book, sentence by sentence." + ("" if listing.cached else download)


def _size(listing: Listing | DataListing) -> str:
    if isinstance(listing, DataListing) and listing.installed:
        return "installed on this computer"
    return f"{megabytes(listing.size)} {'on this computer' if listing.cached else 'to download'}"


def _languages(codes: tuple[str, ...]) -> str:
    names = language_names()
    return f"any of {len(codes)}" if len(codes) > 3 else ", ".join(names.get(code, code) for code in codes)


def _purpose(listing: Listing | DataListing) -> list[str]:
    if isinstance(listing, DataListing):
        return [f"for {listing.use}", " to ".join(map(language_name, listing.languages))]
    if listing.name == encoder().name:
        return ["for aligning", ""]
    return [_languages(listing.sources), _languages(listing.targets)]


def _other_field() -> PathField:
    field = PathField("A model's folder or name", Mode.Directory, Path.home())
    field.line.setPlaceholderText("A folder, or a name such as Helsinki-NLP/opus-mt-en-sv")
    return field


class ModelChoice(QComboBox):
    """Adds its rows to a form. A text engine's item holds that engine."""

    renamed = Signal()

    def __init__(self, form: QFormLayout, *, optional: bool = False) -> None:
        super().__init__()
        self.other, self.note = _other_field(), plain_label(quiet=True)
        self.served, self.warning = QLineEdit(), plain_label()
        self.style_note = QLineEdit(maxLength=LONGEST_STYLE)
        self.style_note.setPlaceholderText("Optional: the voice that a language model should aim for")
        self.warning.setForegroundRole(QPalette.ColorRole.BrightText)
        self._form, self._optional = form, optional
        self._listings: list[Listing] = []
        form.addRow("&Model", self)
        form.addRow("", self.other)
        form.addRow("&Name", self.served)
        form.addRow("", self.note)
        form.addRow("", self.warning)
        form.addRow("St&yle", self.style_note)
        for changed in (self.currentIndexChanged, self.served.textChanged, self.other.line.textChanged):
            changed.connect(self._explain)

    def offer(self, source: str, target: str, chosen: str = "") -> None:
        """By default the catalogue's best that needs no download, as on the command line."""
        kept = self.currentText() if self.currentIndex() >= len(self._listings) > 0 else ""
        self._listings = list_models(source, target)
        self.clear()
        self.addItems([listing.name for listing in self._listings])
        for engine in text_engines():
            self.addItem(engine.title, engine)
        self.addItems([OTHER, *[NONE] * self._optional])
        catalogued = [each for each in self._listings if each.licence]
        usual = min(catalogued, key=lambda each: not each.cached).name if catalogued else OTHER
        self.setCurrentText(self._filled(chosen) if chosen else kept or usual)

    def chosen(self) -> str | None:
        if engine := self.currentData():
            return f"{engine.key}:{self.served.text().strip()}".removesuffix(":")
        if self.currentText() != OTHER:
            return None if self.currentText() == NONE else self.currentText()
        if not (typed := self.other.line.text().strip()):
            raise CopiaError("Give the model's folder or its name.")
        return typed

    @property
    def is_text_engine(self) -> bool:
        with suppress(CopiaError):
            return bool(self.currentData() or text_model(self.chosen()))
        return False

    def chosen_style(self) -> str | None:
        return self.style_note.text() if self.is_text_engine else None

    def _filled(self, name: str) -> str:
        """The item for a project's model. A host that the user has never named is left for them to type."""
        with suppress(CopiaError):
            if model := text_model(name):
                key, _, rest = model.name.partition(":")
                self.served.setText(rest if is_allowed(model) else "")
                return next(engine.title for engine in text_engines() if engine.key == key)
        if self.findText(name) >= 0:
            return name
        self.other.line.setText(name)
        return OTHER

    def _explain(self) -> None:
        index, engine = self.currentIndex(), self.currentData()
        if 0 <= index < len(self._listings):
            listing = self._listings[index]
            self.note.setText(f"{_size(listing)}. Licence: {listing.licence or 'unknown'}.")
        elif engine:
            self.served.setPlaceholderText(f"Such as {engine.example}" if engine.example else "Optional")
            self.note.setText("Another program translates, and Copia checks and tailors what it offers.")
        elif self.currentText() == OTHER:
            self.note.setText("A Marian, M2M100, T5 or fairseq model. Check its licence yourself.")
        else:
            self.note.setText("You can have the book translated later, from the Machine menu.")
        self.warning.clear()
        with suppress(CopiaError):
            self.warning.setText(leaving_notice(self.chosen() or ""))
        self._form.setRowVisible(self.other, self.currentText() == OTHER)
        self._form.setRowVisible(self.served, bool(engine))
        self._form.setRowVisible(self.warning, bool(self.warning.text()))
        self._form.setRowVisible(self.style_note, self.is_text_engine)
        self.renamed.emit()


class ModelsDialog(JobForm):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Models", "Fetch", 1000)
        self.cancel.setText("Close")
        self.runner.busy_changed.connect(lambda busy: self.cancel.setText("Stop" if busy else "Close"))
        self.table, self.other = (
            table("Models", ["Model", "From", "Into", "Licence", "Size"], 330),
            _other_field(),
        )
        self.remove = QPushButton("&Remove from this computer", autoDefault=False)
        self.buttons.addButton(self.remove, self.buttons.ButtonRole.ResetRole)
        self.form.addRow(
            plain_label("These models run on this computer. No text of yours leaves it.", quiet=True)
        )
        self.form.addRow(self.table)
        self.form.addRow("&Another model", self.other)
        self.remove.clicked.connect(self._remove)
        self.table.currentItemChanged.connect(self.other.line.clear)
        self.table.currentItemChanged.connect(self._enable)
        self.runner.busy_changed.connect(self._enable)
        self._list()

    def act(self) -> None:
        name = self.other.line.text().strip() or self._current().name
        self.runner.run(fetch_model(name), lambda model: self._done(f"{model.name} is ready."))

    def _remove(self) -> None:
        name = self._current().name
        self.complain("")
        self.runner.run(
            remove_model(name), lambda freed: self._done(f"Removed {name}, which took {megabytes(freed)}.")
        )

    def _done(self, text: str) -> None:
        self.noticed.emit(text)
        self._list()

    def _current(self) -> Listing | DataListing:
        return self._listings[self.table.currentIndex().row()]

    def _enable(self) -> None:
        self.remove.setEnabled(self._current().cached and not self.runner.busy)

    def _list(self) -> None:
        listings: list[Listing | DataListing] = [*list_models(), *list_language_data()]
        self._listings = sorted(listings, key=lambda listing: not listing.cached)
        self.table.clear()
        for listing in self._listings:
            QTreeWidgetItem(
                self.table, [listing.name, *_purpose(listing), listing.licence or "unknown", _size(listing)]
            )
        self.table.setCurrentIndex(self.table.model().index(0, 0))
