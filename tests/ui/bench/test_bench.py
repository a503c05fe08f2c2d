import json
import subprocess
import sys
from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtWidgets import QApplication, QLabel

from workbench.book.structure import DRAFT, PLAIN, TAILORED
from workbench.book.text import Text
from workbench.charts.chart import Subject
from workbench.charts.files import rendered
from workbench.charts.looks import HUMAN_LOOK, LIGHT
from workbench.jobs.bench.pages import PAGE
from workbench.jobs.comparing import Inputs, Plan, compare
from workbench.jobs.desk.edits import SetDraft
from workbench.jobs.desk.journal import Change
from workbench.jobs.measuring import QUICK
from workbench.jobs.reporting import figures
from workbench.plugins.loading import installed
from workbench.progress import finish
from workbench.ui.bench.loose import FilesDialog
from workbench.ui.shell.models import ModelsDialog

Key, ON = Qt.Key, Qt.CheckState.Checked


def column(view, number):
    return [view.sheet.index(row, number).data() for row in range(view.sheet.rowCount())]


def marked_words(cell):
    return [cell.text[start:end] for start, end in cell.spans]


def test_a_number_of_the_open_project_leads_to_its_sentences_and_on_to_the_book(
    window, workspace, project, press, opened, compared, click, wait, qtbot
):
    press("Ctrl+Shift+B")
    compared(bench := opened())
    expected = finish(compare(Inputs((project,)), Plan(QUICK, resamples=0)))
    rows, sentences = bench.tables.rows, bench.sentences.rows
    names, mtld = column(rows, 0), rows.sheet.head.columns.index("MTLD")
    assert names == list(expected.renderings)
    assert column(rows, mtld) == [f"{expected.scores[name]['mtld'].value:.1f}" for name in names]

    click(rows, names.index(PLAIN), mtld)
    qtbot.keyClick(rows, Key.Key_Return)
    wait(sentences.sheet.rowCount)
    assert bench.focusWidget() is sentences
    wait(lambda: qtbot.keyClick(sentences, Key.Key_Down) or sentences.currentIndex().row() == 1)
    evidence, passage = expected.books[0].behind(PLAIN, "mtld")[1]
    cell = sentences.sheet.cell(sentences.sheet.index(1, sentences.sheet.head.columns.index(PLAIN)))
    assert cell.text == passage.texts[PLAIN]
    assert {word.casefold() for word in marked_words(cell)} == set(evidence.words)

    qtbot.keyClick(sentences, Key.Key_Return)
    assert workspace.sitting.current == passage.segments[0]
    assert len(workspace.sitting.spots) == len(cell.spans) > 0
    qtbot.waitUntil(lambda: QApplication.activeWindow() is window)

    press("Ctrl+W")
    assert bench.sentences.jump.isHidden()
    assert sentences.sheet.rowCount() > 0


def test_a_part_draft_is_compared_as_it_stands_once_ticked(workspace, press, opened, compared, click, wait):
    sitting = workspace.sitting
    press("Ctrl+Shift+B")
    compared(bench := opened())
    assert bench.stale.isHidden()
    texts = {segment: Text("Nebel Nebel") for segment in sitting.desk.order[3:9]}
    sitting.do(Change("take", [SetDraft(texts, "taken")]))
    assert bench.stale.isVisible()

    bench.shelf.list_renderings()
    book = bench.shelf.books.topLevelItem(0)
    assert book.child(2).text(0) == f"My draft, 6 of {len(sitting.desk.order)}"
    assert book.child(2).checkState(0) != ON
    book.child(2).setCheckState(0, ON)
    book.child(1).setCheckState(0, Qt.CheckState.Unchecked)
    bench.start.click()
    compared(bench)
    names = column(bench.tables.rows, 0)
    assert names[-1] == DRAFT
    assert TAILORED not in names
    assert column(bench.tables.rows, bench.tables.rows.sheet.head.columns.index("Types"))[-1] == "1"
    assert bench.stale.isHidden()


def test_loose_files_from_the_welcome_page_give_words_that_open_their_sentences(
    window, files, opened, compared, click, wait, save_as, tmp_path, qtbot
):
    inputs = files(2400, "<i>flat&")
    window.welcome.bench.click()
    bench = opened()
    bench.start.click()
    assert "nothing to compare" in bench.status.message.text()
    bench.shelf.add_files.click()
    dialog = bench.findChild(FilesDialog)
    dialog.systems.setPlainText(f"{tmp_path / 'absent.txt'}\n")
    dialog.source.fill(inputs.source)
    dialog.reference.fill(inputs.references[0])
    dialog.start.click()
    assert "There is no file" in dialog.problem.text()
    dialog.systems.setPlainText(f"\n{inputs.paths[0]}\n")
    dialog.start.click()
    bench.measures.tests.click()
    bench.start.click()
    compared(bench)

    words, sentences = bench.words.rows, bench.sentences.rows
    bench.tabs.setCurrentWidget(bench.words)
    wait(words.sheet.rowCount)
    assert {"rief", "flüsterte"} <= set(column(words, 5))
    click(words, column(words, 5).index("rief"), 0)
    wait(sentences.sheet.rowCount)
    assert sentences.sheet.head.columns == ("Place", "source", "reference", "<i>flat&")
    assert sentences.sheet.rowCount() == 800
    assert marked_words(sentences.sheet.cell(sentences.sheet.index(0, 2))) == ["rief"]
    assert sentences.sheet.index(0, 3).data() == "<b>Der</b> Fährmann sagte Wort 1."
    assert bench.sentences.jump.isHidden()
    assert all(
        label.textFormat() == Qt.TextFormat.PlainText
        for label in bench.findChildren(QLabel)
        if label.text() and label.window() is bench and not label.buddy()
    )

    qtbot.keyClick(sentences, Key.Key_End, Qt.KeyboardModifier.ControlModifier)
    wait(lambda: sentences.sheet.index(799, 0).data() == "line 2399")
    assert sentences.sheet.index(4 * PAGE, 0).data() is None  # no page between was fetched

    bench.export.menu().actions()[1].trigger()
    save_as(bench, tmp_path / "lost.json")
    assert [row[5] for row in json.loads((tmp_path / "lost.json").read_text())[0]["rows"]] == column(words, 5)

    bench.words.kind.setCurrentIndex(2)
    qtbot.keyClicks(bench.words.word, "walrus\r")
    wait(lambda: "does not have the word" in bench.words.note.toPlainText())
    bench.words.word.setText("said")
    qtbot.keyClick(bench.words.word, Key.Key_Return)
    wait(words.sheet.rowCount)
    assert words.sheet.head.columns == ("Translation", "reference", "<i>flat&")
    click(words, 0, 2)
    wait(sentences.sheet.rowCount)
    assert f"{sentences.sheet.rowCount():,}" == words.sheet.index(0, 2).data()


def test_a_figure_is_the_one_in_files_and_its_points_open_sentences(
    window, files, item, opened, compared, wait, save_as, tmp_path, qtbot
):
    inputs = files(60)
    item("Bench").trigger()
    bench = opened()
    bench.shelf.add(inputs)
    bench.start.click()
    compared(bench)
    plate, sentences = bench.figures.plate, bench.sentences.rows.sheet
    bench.tabs.setCurrentWidget(bench.figures)
    wait(lambda: plate.marks)
    human, flat = (QPointF(*mark.centre).toPoint() for mark in plate.marks)
    assert plate.image.pixelColor(human + QPoint(2, 2)).name() == LIGHT.colours[HUMAN_LOOK]
    qtbot.mouseClick(plate, Qt.MouseButton.LeftButton, pos=flat)
    assert sentences.question == Subject(0, "flat", "mtld")
    qtbot.keyClick(plate, Key.Key_Left)
    wait(sentences.rowCount)
    assert sentences.head.title == "MTLD: reference"

    item("Dark").trigger()
    wait(lambda: plate.image.pixelColor(1, 1).lightness() < 60)
    bench.figures.save.click()
    save_as(bench, tmp_path / "mtld")
    (expected,) = finish(figures(finish(compare(inputs, Plan(QUICK))), ["books"]))
    assert (tmp_path / "mtld.png").read_bytes() == rendered(expected.chart, "png")

    bench.figures.which.setCurrentText("The spread of diversity over books")
    wait(lambda: "two books or more" in bench.figures.note.toPlainText())
    assert not plate.marks

    bench.export.menu().actions()[0].trigger()
    save_as(bench, tmp_path / "tables.tex")
    assert "longtable" in (tmp_path / "tables.tex").read_text()


def test_a_failed_or_stopped_comparison_leaves_the_last_one_usable(
    window, files, opened, compared, click, wait, tmp_path
):
    inputs = files(30)
    window.welcome.bench.click()
    bench = opened()
    bench.shelf.add(replace(inputs, language="fi"))
    bench.measures.items["lexical_density"].setCheckState(0, ON)
    bench.start.click()
    compared(bench)
    rows = bench.tables.rows
    click(rows, 2, rows.sheet.head.columns.index("Lexical density"))
    assert rows.currentIndex().data() == "missing"
    wait(lambda: "Finnish" in bench.sentences.note.toPlainText())
    assert bench.tables.models.isVisible()
    bench.tables.models.click()
    assert window.findChild(ModelsDialog).isVisible()

    bench.start.click()
    bench.status.stop.click()
    wait(lambda: not bench.inquiry.runner.busy)
    assert bench.status.message.text() == "Stopped."
    inputs.paths[0].write_text("Eins\nZwei\n")
    bench.start.click()
    wait(lambda: "has 2 lines" in bench.status.message.text())
    assert "--" not in bench.status.message.text()
    click(rows, 2, 1)
    wait(bench.sentences.rows.sheet.rowCount)
    assert "Fährmann" in bench.sentences.rows.sheet.index(0, 3).data()


def test_a_shelfs_mean_opens_each_books_sentences_in_turn(
    workspace, project, files, press, opened, compared, click, wait
):
    press("Ctrl+Shift+B")
    compared(bench := opened())
    bench.shelf.add(Inputs((project.resolve(),)))
    bench.shelf.add(files(30, PLAIN))
    bench.start.click()
    compared(bench)
    assert bench.tables.which.currentText() == "Means over 2 books"
    rows = bench.tables.rows
    click(rows, column(rows, 0).index(PLAIN), rows.sheet.head.columns.index("MTLD"))
    sentences = bench.sentences.rows
    wait(sentences.sheet.rowCount)
    assert ["segment" in place for place in column(sentences, 0)[:4]] == [True, False, True, False]
    assert bench.sentences.jump.isVisible()
    click(sentences, 1, 1)
    assert bench.sentences.jump.isHidden()


def test_the_closest_is_marked_in_type_and_speech_and_every_tables_numbers_open(
    window, files, opened, compared, click, wait, tmp_path
):
    inputs = files(120)
    near = tmp_path / "near.txt"
    near.write_text(inputs.references[0].read_text("utf-8").replace("flüsterte", "rief"), "utf-8")
    window.welcome.bench.click()
    bench = opened()
    bench.shelf.add(replace(inputs, paths=(*inputs.paths, near)))
    bench.start.click()
    compared(bench)
    rows, sentences, which = bench.tables.rows, bench.sentences.rows.sheet, bench.tables.which
    ttr = rows.sheet.head.columns.index("TTR")
    assert [text.startswith("◆") for text in column(rows, ttr)] == [False, False, False, True]
    assert rows.sheet.index(3, ttr).data(Qt.ItemDataRole.AccessibleTextRole).endswith("closest to the human")

    titles = []
    sentences.modelReset.connect(lambda: titles.append(sentences.head.title))
    click(rows, 2, ttr)
    click(rows, 3, ttr)
    wait(lambda: any(titles))
    assert list(filter(None, titles)) == ["TTR: near"]  # the late answer for "flat" is dropped

    which.setCurrentIndex(which.findData("gap"))
    wait(rows.sheet.rowCount)
    click(rows, 0, rows.sheet.head.columns.index("MTLD"))
    assert sentences.question == Subject(0, "near", "mtld")
    which.setCurrentIndex(which.findData("tests"))
    wait(rows.sheet.rowCount)
    click(rows, 1, rows.sheet.head.columns.index("Low"))
    assert sentences.question == Subject(0, "flat", "types")


@pytest.mark.slow
def test_the_report_is_exported(window, files, opened, compared, save_as, tmp_path):
    window.welcome.bench.click()
    bench = opened()
    bench.shelf.add(files(30))
    bench.start.click()
    compared(bench)
    bench.export.menu().actions()[2].trigger()
    save_as(bench, tmp_path / "report")
    page = (tmp_path / "report.html").read_text("utf-8")
    assert "Fährmann" in page
    assert "<svg" in page


def test_closing_in_the_middle_of_a_comparison_ends_it(window, workspace, press, opened):
    press("Ctrl+Shift+B")
    assert opened().inquiry.runner.busy
    window.close()
    assert window.bench_door.bench is None  # and the fixture finds no thread left


def test_the_window_loads_neither_the_bench_before_it_opens_nor_matplotlib_after():
    code = (
        "import sys, workbench.ui.window; print('workbench.jobs.comparing' in sys.modules);"
        "import workbench.ui.bench.window; print('matplotlib' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["False", "False"]


def test_a_plugin_that_fails_is_named_beside_the_measures(window, opened, tmp_path, monkeypatch, request):
    (record := tmp_path / "faulty-1.0.dist-info").mkdir()
    (record / "METADATA").write_text("Metadata-Version: 2.1\nName: faulty\nVersion: 1.0\n")
    (record / "entry_points.txt").write_text("[copia]\nfaulty = a_module_that_is_not_there\n")
    monkeypatch.syspath_prepend(tmp_path)
    installed.cache_clear()
    request.addfinalizer(installed.cache_clear)
    window.welcome.bench.click()
    label = opened().measures.left_out
    assert label.isVisible()
    assert "The plugin faulty is left out" in label.text()
