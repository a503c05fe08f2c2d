"""How soon the gauges follow an edit, and how long the dial takes, in the real window.

    python tests/benchmarks/gauges.py LONG.copia NOVEL.copia

Both projects must be translated, and are copied first. The status is 1 if a target is missed.
"""

import argparse
import os
import random
import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from lexicalrichness import LexicalRichness
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from workbench.book.structure import DRAFT, PLAIN, TAILORED
from workbench.jobs.desk.dial import NOTCHES
from workbench.jobs.desk.edits import SetDraft, SetTailored
from workbench.jobs.desk.journal import Change
from workbench.ui.application import favour_the_window
from workbench.ui.gauges.dial import DialPanel
from workbench.ui.gauges.panel import GaugesPanel
from workbench.ui.theme import apply_theme
from workbench.ui.window import MainWindow
from workbench.ui.workspace import Workspace

GAUGES, SPEED_UP, DIAL = 0.1, 20, 2.0


def wait(done: Callable[[], object]) -> None:
    pulse = QTimer(interval=5)
    pulse.start()
    deadline = time.perf_counter() + 300
    while not done():
        if time.perf_counter() > deadline:
            raise TimeoutError("The window did not answer within five minutes.")
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)


def settle() -> None:
    """Wait until the work that opening sets off is over."""
    while True:
        used, until = time.process_time(), time.perf_counter() + 2
        wait(lambda until=until: time.perf_counter() > until)
        if time.process_time() - used < 0.2:
            return


@contextmanager
def opened(project: Path, folder: str) -> Iterator[Workspace]:
    window = MainWindow()
    window.resize(1366, 768)
    window.show()
    window.open(Path(shutil.copy(project, folder)))
    wait(lambda: window.workspace)
    yield window.workspace
    window.close()


def until_shown(panel: GaugesPanel, act: Callable[[], object]) -> float:
    before, start = panel.reading, time.perf_counter()
    act()
    wait(lambda: panel.reading is not before)
    panel.repaint()
    return time.perf_counter() - start


def report(label: str, times: list[float], limit: float) -> bool:
    median, worst = statistics.median(times) * 1000, max(times) * 1000
    print(
        f"{label}: median {median:.0f} ms, worst {worst:.0f} ms of {len(times)} (target {limit * 1000:.0f})"
    )
    return max(times) <= limit


def time_gauges(workspace: Workspace) -> bool:
    sitting, panel, chance = workspace.sitting, workspace.findChild(GaugesPanel), random.Random(0)
    desk, editor = sitting.desk, workspace.reader.editor
    settle()
    keys = []
    for segment in chance.sample(desk.order, 10):
        sitting.go_to(segment, DRAFT)
        for word in ("noch", "Worte"):
            keys += [until_shown(panel, lambda key=key: QTest.keyClick(editor, key)) for key in word]
            QTest.keyClick(editor, " ")  # untimed, as a last space is no edit
    met = report(f"Key to gauges, {panel.reading.current.tokens:,} words", keys, GAUGES)

    exported = desk.renderings[TAILORED] | desk.renderings[DRAFT]
    text = " ".join(exported[segment].plain for segment in desk.order if segment in exported)
    recounts = []
    for _ in range(3):
        start = time.perf_counter()
        richness = LexicalRichness(text)
        _ = richness.mtld(threshold=0.72), richness.yulei, richness.ttr
        recounts.append(time.perf_counter() - start)
    ratio = min(recounts) / statistics.median(keys)
    print(f"LexicalRichness: {min(recounts) * 1000:.0f} ms, {ratio:.0f} times the median (target {SPEED_UP})")

    # The hardest edit: a sentence joins the draft, so every text's figures and the band are over more.
    unwritten = chance.sample(list(desk.candidates), 10)
    draft = desk.renderings[PLAIN] | dict.fromkeys(unwritten)
    sitting.do(Change("taking", [SetDraft(draft, "taken")]))
    panel.measured.setCurrentIndex(panel.measured.findData(DRAFT))
    panel.measured.activated.emit(0)
    settle()
    firsts = []
    for segment in unwritten:
        sitting.go_to(segment, DRAFT)
        firsts.append(until_shown(panel, lambda: QTest.keyClick(editor, "E")))
    return (
        report("A sentence's first key, with the draft alone measured", firsts, GAUGES)
        and met
        and ratio >= SPEED_UP
    )


def turn(dial: DialPanel, notch: int) -> float:
    start = time.perf_counter()
    dial.aim(notch)
    wait(lambda: dial.plan)
    dial.apply_button.click()
    dial.window().repaint()
    return time.perf_counter() - start


def time_dial(workspace: Workspace) -> bool:
    sitting, dial = workspace.sitting, workspace.findChild(DialPanel)

    met = report("Dial, turned the moment that the book opens", [turn(dial, NOTCHES - 3)], DIAL)
    settle()
    met &= report("Dial, previewed and applied", [turn(dial, notch) for notch in range(NOTCHES + 1)], DIAL)
    segment = next(iter(sitting.desk.candidates))
    sitting.do(Change("pick", [SetTailored({segment: sitting.desk.candidates[segment][-1].text}, {segment})]))
    return report("Dial, straight after a pick", [turn(dial, NOTCHES - 3)], DIAL) and met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("long", type=Path, help="a project of about 355,000 words, for the gauges")
    parser.add_argument("novel", type=Path, help="a project of about 80,000 words, for the dial")
    arguments = parser.parse_args()
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["COPIA_DATA"] = folder
        _application = QApplication([])
        favour_the_window()
        apply_theme()
        with opened(arguments.novel, folder) as workspace:
            met = time_dial(workspace)
        with opened(arguments.long, folder) as workspace:
            met &= time_gauges(workspace)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
