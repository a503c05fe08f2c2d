"""The features as the window offers them, on its real widgets. everything.py runs them.

CPU time and memory are those of the window's own process, which the dial's work is no part of.
"""

import gauges
import window
from features import SOUGHT
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from timing import of_call

from workbench.book.structure import DRAFT
from workbench.jobs.desk.dial import NOTCHES
from workbench.ui.application import favour_the_window
from workbench.ui.gauges.dial import DialPanel
from workbench.ui.gauges.panel import GaugesPanel
from workbench.ui.shell.exporting import ExportDialog
from workbench.ui.theme import apply_theme
from workbench.ui.writing.find import FindPanel

_EVENTS = 20  # of each kind


def starting(setting):
    [milliseconds] = window.start(setting.books / "book.copia", 0)["first paint"]
    yield "First paint, from launch", {"wall": milliseconds / 1000}


def typing(setting):
    for name, times in window.start(setting.books / "book.copia", _EVENTS).items():
        if len(times) > 1:
            yield f"{name.capitalize()}, 95th percentile", {"wall": window.high(times) / 1000}


def _opened(setting, act):
    _application = QApplication([])
    favour_the_window()
    apply_theme()
    opening, found = gauges.opened(setting.books / "book.copia", setting.scratch), []
    cost = of_call(lambda: found.append(opening.__enter__()))
    try:
        yield from act(*found, cost)
    finally:
        opening.__exit__(None, None, None)


def tailoring(setting):
    def act(workspace, _):
        dial = workspace.findChild(DialPanel)
        yield "Turn the dial as the book opens", of_call(lambda: gauges.turn(dial, NOTCHES - 3))
        yield "Turn the dial", of_call(lambda: gauges.turn(dial, 2))

    return _opened(setting, act)


def working(setting):
    def act(workspace, opening):
        yield "Open", opening
        sitting, editor = workspace.sitting, workspace.reader.editor
        panel, finder = workspace.findChild(GaugesPanel), workspace.findChild(FindPanel)
        gauges.settle()
        sitting.go_to(sitting.desk.order[len(sitting.desk.order) // 2], DRAFT)

        def key():
            QTest.keyClick(editor, "e")

        def save():
            key()
            assert not sitting.save()

        def find():
            finder.begin()
            QTest.keyClicks(finder.words, SOUGHT)
            gauges.wait(finder.count.text)

        def export():
            dialog = ExportDialog(workspace)
            dialog.open()
            dialog.act()
            gauges.wait(dialog.file.path.exists)

        yield "From a key to the gauges", of_call(lambda: gauges.until_shown(panel, key))
        yield "Save a sentence", of_call(save)
        yield "Find, with its pause for typing", of_call(find)
        yield "Export Word", of_call(export)

    return _opened(setting, act)


GROUPS = {"start": starting, "tailor": tailoring, "desk": working, "typing": typing}
