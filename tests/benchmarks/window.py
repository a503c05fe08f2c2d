"""How long the window keeps a translator waiting, on David Copperfield with all five columns shown.

    python tests/benchmarks/window.py FOLDER [--starts 5] [--events 200]

The project is built in FOLDER on first use; long_project.py says which of its texts are stand-ins. Each start
is a new process that runs `copia PROJECT` on a copy, at 1366x768 with every panel. First paint runs from
before the process is launched until the book is drawn. An event's time runs from when it was due until the
book has been drawn again, so it includes any wait for other work. Events come at a typist's pace, with pauses
long enough for the panels' deferred work to begin. Early keystrokes come just after opening, while the
panels are still surveying the book; the other events come once the process has settled.

With no display, run it under `xvfb-run -a`.
"""

import argparse
import faulthandler
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

BUDGETS = {  # milliseconds
    "first paint": 1500,
    "early keystroke": 16,
    "until settled": None,
    "keystroke": 16,
    "scroll step": 16,
    "next sentence": None,
}
TYPING = " en toen kwam er niemand meer"
_PATIENCE = 180  # seconds, and one for each event; then a run fails, and shows where each thread stands


def exercise(reader, paints, events):
    from PySide6.QtCore import QEventLoop, QPoint, QPointF, Qt, QTimer
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    def wait(milliseconds):
        loop = QEventLoop()
        timer = QTimer(loop, timerType=Qt.TimerType.PreciseTimer)
        timer.timeout.connect(loop.quit)
        timer.start(milliseconds)
        loop.exec()

    def settle():
        while time.time() < opened + 120:
            used = time.process_time()
            wait(1000)
            if time.process_time() - used < 0.1:
                break
        return [1000 * (time.time() - 1 - opened)]

    def type_one(number):
        QTest.keyClick(handle, TYPING[number % len(TYPING)])

    def timed(act, count=events):
        times = []
        for number in range(count):
            pause = 500 if number % 20 == 19 else 60
            due = time.time() + pause / 1000
            wait(pause)
            due, before = min(due, time.time()), len(paints)
            act(number)
            while len(paints) == before:
                QApplication.processEvents()
                if time.time() > due + 5:
                    raise RuntimeError("The event changed nothing in the book.")
            times.append(1000 * (time.time() - due))
        return times

    opened = time.time()
    window, sitting = reader.window(), reader.window().workspace.sitting
    handle, order = window.windowHandle(), sitting.desk.order
    window.resize(1366, 768)
    window.activateWindow()
    sitting.go_to(order[len(order) // 2], "draft")
    reader.setFocus()
    wait(300)
    assert len(reader.galley.columns) == 5 and reader.editor.hasFocus()
    over = QPointF(reader.mapTo(window, QPoint(40, 100)))
    return {
        "early keystroke": timed(type_one, 40),
        "until settled": settle(),
        "keystroke": timed(type_one),
        "next sentence": timed(lambda _: QTest.keyClick(handle, Qt.Key.Key_Tab)),
        "scroll step": timed(lambda _: QTest.wheelEvent(handle, over, QPoint(0, -120))),
    }


def sit(project, launched, events):
    """Run the real command, and watch its reader."""
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QApplication

    from workbench.cli import main
    from workbench.ui.reader.view import Reader

    faulthandler.dump_traceback_later(_PATIENCE + events, exit=True)
    paints, paint = [], Reader.paintEvent

    def report(reader):
        try:
            first = {"first paint": [1000 * (time.time() - launched)]}
            print(json.dumps(first | (exercise(reader, paints, events) if events else {})))
        finally:
            QApplication.closeAllWindows()

    def watched(reader, event):
        paint(reader, event)
        paints.append(event.rect())
        if len(paints) == 1:
            QTimer.singleShot(0, lambda: report(reader))

    Reader.paintEvent = watched
    main([project])


def start(project, events):
    with tempfile.TemporaryDirectory() as folder:
        os.environ["COPIA_DATA"] = folder
        from workbench.ui.preferences import remember

        remember("reader/columns", ["source", "reference", "plain", "tailored", "draft"])
        copy = shutil.copy(project, folder)
        command = [sys.executable, __file__, copy, "--events", str(events), "--launched", str(time.time())]
        return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def high(times):
    """The 95th percentile."""
    return sorted(times)[-(-95 * len(times) // 100) - 1]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder")
    parser.add_argument("--starts", type=int, default=5)
    parser.add_argument("--events", type=int, default=200)
    parser.add_argument("--launched", type=float, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.launched:
        sit(arguments.folder, arguments.launched, arguments.events)
        return
    from long_project import long_project

    project, times = long_project(Path(arguments.folder)), {name: [] for name in BUDGETS}
    for number in range(arguments.starts):
        for name, found in start(project, 0 if number else arguments.events).items():
            times[name] += found
    print(f"{'milliseconds':16}{'count':>6}{'median':>9}{'95th':>9}{'worst':>9}{'budget':>9}")
    for name, found in times.items():
        if found:
            figures = "".join(
                f"{figure:9.1f}" for figure in (statistics.median(found), high(found), max(found))
            )
            print(f"{name:16}{len(found):6}{figures}{BUDGETS[name] or '':>9}")


if __name__ == "__main__":
    main()
