"""Systems by measures, and the tables that say how far to trust them."""

from PySide6.QtWidgets import QPushButton

from workbench.jobs.bench.pages import Standing
from workbench.ui.bench.inquiry import Inquiry
from workbench.ui.bench.sheets import SheetView
from workbench.ui.bench.tab import Tab, chooser, refill


class TablesTab(Tab):
    def __init__(self, inquiry: Inquiry) -> None:
        self.which, self.rows = chooser("Table"), SheetView(inquiry, "Table")
        self.models = QPushButton("Get what is missin&g…")
        super().__init__([self.which, self.models], self.rows)
        self._inquiry = inquiry
        self.models.hide()
        self.which.currentIndexChanged.connect(self._ask)
        self.rows.sheet.modelReset.connect(self._describe)
        inquiry.compared.connect(self._list)

    def _list(self) -> None:
        assert self._inquiry.outline
        refill(self.which, self._inquiry.outline.tables)
        self.models.setVisible(self._inquiry.outline.wants_resources)
        self._ask()

    def _ask(self) -> None:
        self.rows.sheet.put(Standing(self.which.currentData()))

    def _describe(self) -> None:
        self.rows.setAccessibleDescription(self.rows.sheet.head.title)
        self.note.put(self.rows.sheet.head.note)
