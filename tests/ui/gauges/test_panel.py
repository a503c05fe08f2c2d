import random
from contextlib import suppress

import pytest
from PySide6.QtCore import QPoint, Qt

from workbench.book.structure import DRAFT, PLAIN, REFERENCE, SOURCE, TAILORED
from workbench.book.text import Text
from workbench.errors import CopiaError
from workbench.jobs.desk.edits import SetDraft, SetTailored
from workbench.jobs.desk.journal import Change
from workbench.jobs.desk.segmenting import merge, split
from workbench.metrics.lexical import diversity
from workbench.metrics.tokens import words
from workbench.tailoring.target import estimate
from workbench.ui.gauges.curve import CurveView
from workbench.ui.gauges.reckoner import Reckoner


def tokens(texts, segments):
    return [word for segment in segments if segment in texts for word in words(texts[segment].plain)]


def recount(sitting, gauges):
    """The gauges' figures from nothing but the desk and its links."""
    desk, name = sitting.desk, gauges.measured.currentData()
    chapter = [segment.id for segment in desk.places[sitting.current].chapter.segments()]
    scope = [desk.order, chapter, sitting.selection()][gauges.extent.currentIndex()]
    texts = desk.renderings[name] if name else desk.renderings[TAILORED] | desk.renderings[DRAFT]

    def whole_links(segments):
        links = (link.sources for link in desk.alignments[REFERENCE].links if link.targets)
        return [s for sources in links if set(sources) <= set(segments) for s in sources]

    shared, found = [s for s in scope if s in texts], {}
    shared = whole_links(shared) if name == REFERENCE else shared
    machine = [s for s in shared if s in desk.renderings[PLAIN]]
    machine = whole_links(machine) if name == REFERENCE else machine
    human = whole_links(machine or shared)
    shared = human or machine or shared
    for other, there in ((PLAIN, machine), (REFERENCE, human)):
        found[other] = diversity(tokens(desk.renderings[other], shared)) if there or name == other else None
    return diversity(tokens(texts, shared)), found[PLAIN], found[REFERENCE], shared


def disturb(sitting, gauges, chance):
    desk = sitting.desk
    segment = chance.choice(desk.order[:25] + desk.order[-3:])
    match chance.choice(
        ["type", "type", "take", "clear", "pick", "split", "merge", "undo", "redo", "go", "box"]
    ):
        case "type":
            typed = " ".join(
                chance.choices(["der", "Garten", "blühte", "und", "Kuckuck"], k=chance.randrange(9))
            )
            sitting.do(Change("typing", [SetDraft({segment: Text(typed)}, "typed")]))
        case "take":
            taken = {s: desk.renderings[PLAIN].get(s) for s in chance.sample(desk.order, 30)}
            sitting.do(Change("taking", [SetDraft(taken, "taken")]))
        case "clear":
            sitting.do(Change("clearing", [SetDraft({segment: None}, "typed")]))
        case "pick" if segment in desk.candidates:
            text = chance.choice(desk.candidates[segment]).text
            sitting.do(Change("pick", [SetTailored({segment: text}, {segment})]))
        case "split":
            sitting.do(split(desk, segment, len(desk.renderings[SOURCE][segment].plain) // 2))
        case "merge":
            sitting.do(merge(desk, segment))
        case "undo":
            sitting.undo()
        case "redo":
            sitting.redo()
        case "go":
            sitting.go_to(segment, extend=chance.random() < 0.6)
        case "box":
            box = chance.choice([gauges.measured, gauges.extent])
            box.setCurrentIndex(chance.randrange(box.count()))
            box.activated.emit(box.currentIndex())


@pytest.mark.parametrize("seed", range(4))
def test_what_is_shown_equals_a_full_recount_whatever_the_user_does(workspace, gauges, qtbot, seed):
    sitting, chance = workspace.sitting, random.Random(seed)

    def agrees():
        current, machine, human, shared = recount(sitting, gauges)
        reading, renderings = gauges.reading, sitting.desk.renderings
        assert (reading.current, reading.machine, reading.human) == (current, machine, human)
        assert gauges.views["mtld"].figure.text() == (f"{current.mtld:,.1f}" if current.mtld else "-")
        if machine:
            source, plain = (tokens(renderings[name], shared) for name in (SOURCE, PLAIN))
            assert reading.target == estimate(source, plain, "en", "de", sitting.desk.run.recipe.model)

    for _ in range(50):
        for _ in range(chance.randint(1, 3)):
            with suppress(CopiaError):
                disturb(sitting, gauges, chance)
        qtbot.waitUntil(agrees)


def test_the_gauges_move_as_the_user_types(workspace, gauges, qtbot):
    workspace.sitting.step(1)
    while gauges.measured.currentData() != DRAFT:
        qtbot.keyClick(gauges.measured, Qt.Key.Key_Down)
    qtbot.waitUntil(lambda: "Nothing is written" in gauges.note.text())
    gauges.with_human.trigger()
    qtbot.keyClicks(workspace.reader.editor, "Rose an Rose an")
    qtbot.waitUntil(lambda: gauges.views["ttr"].figure.text() == "0.500")
    assert "1 of" in gauges.note.text()


def test_an_abridged_human_translation_narrows_every_figure_and_says_so(workspace, gauges, qtbot):
    narrow = gauges.reading
    assert narrow.counted < narrow.segments
    assert "the human translation covers" in gauges.note.text()
    assert set(gauges.views["mtld"].scale.marks) == {"now", "machine", "human"}
    gauges.with_human.trigger()
    qtbot.waitUntil(lambda: gauges.reading.counted == narrow.segments)
    assert gauges.reading.machine.tokens > narrow.machine.tokens
    assert gauges.reading.target.ttr.value < narrow.target.ttr.value


def test_another_measure_shows_on_request(gauges):
    assert [key for key, view in gauges.views.items() if view.isVisible()] == ["mtld", "yule_i", "ttr"]
    gauges.switches["tokens"].trigger()
    assert gauges.views["tokens"].isVisible()
    assert gauges.views["tokens"].figure.text() == f"{gauges.reading.current.tokens:,}"


def test_a_preview_is_what_the_pick_would_make_of_the_tailored_book(workspace, qtbot):
    desk, answers = workspace.sitting.desk, []
    tailored, segment, text = desk.renderings[TAILORED], desk.order[5], Text("Ganz andere Worte.")
    Reckoner(workspace.sitting, workspace).preview(segment, [text], lambda *found: answers.extend(found))
    qtbot.waitUntil(lambda: bool(answers))
    now, after = (diversity(tokens(texts, desk.order)) for texts in (tailored, tailored | {segment: text}))
    assert answers == [now, [after]]


def test_the_curve_has_a_line_for_each_translation_and_jumps_by_click_and_key(workspace, qtbot):
    sitting, curve = workspace.sitting, workspace.findChild(CurveView)
    order = sitting.desk.order
    qtbot.waitUntil(lambda: set(curve.curve.lines) == {PLAIN, TAILORED, REFERENCE})
    qtbot.mouseClick(curve, Qt.MouseButton.LeftButton, pos=QPoint(int(curve.plot().center().x()), 20))
    assert abs(order.index(sitting.current) - len(order) / 2) <= 1
    qtbot.keyClick(curve, Qt.Key.Key_Home)
    qtbot.keyClick(curve, Qt.Key.Key_Right)
    assert sitting.current == order[curve.curve.bounds[1]]
    qtbot.keyClick(curve, Qt.Key.Key_Left)
    assert sitting.current == order[0]
    sitting.do(Change("taking", [SetDraft(dict(sitting.desk.renderings[PLAIN]), "taken")]))
    qtbot.waitUntil(lambda: curve.curve.lines.get(DRAFT) == curve.curve.lines[PLAIN])
