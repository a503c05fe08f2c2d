"""Copia's own XLIFF and TMX files, out and back."""

import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.book.manuscript import Block, Manuscript, assemble
from workbench.book.structure import Original, ParagraphKind
from workbench.book.text import Mark, MarkKind, Text
from workbench.formats import tmx, xliff
from workbench.formats.edition import Edition

XLIFF = [xliff.write, xliff.write_2]
ALL = [(xliff.write, xliff), (xliff.write_2, xliff), (tmx.write, tmx)]


@st.composite
def texts(draw):
    plain = draw(st.text(" \t\n\r<>&\"'abß語😀\u00a0", max_size=12).filter(str.strip))
    marks = []
    for kind in draw(st.lists(st.sampled_from(MarkKind), max_size=4)):
        start = draw(st.integers(0, len(plain) - 1))
        point = kind in (MarkKind.NOTE, MarkKind.OBJECT)
        end = start if point else draw(st.integers(start + 1, len(plain)))
        marks.append(Mark(kind, start, end, draw(st.text(max_size=4)), draw(st.sampled_from(["", 'p"1>']))))
    return Text(plain, tuple(sorted(marks, key=lambda mark: mark.start)))


pairs = st.lists(st.tuples(texts(), texts()), min_size=1, max_size=3)


def edition_of(pairs, **more):
    pairs = [[Text(text) if isinstance(text, str) else text for text in pair] for pair in pairs]
    book = assemble(Manuscript([Block(ParagraphKind.PROSE, s, segmented=True) for s, _ in pairs]), "en")
    targets = {number: target for number, (_, target) in enumerate(pairs, 1)}
    return Edition(book, "de", targets, Original("tale.txt", b""), identity="ours", **more)


TALE = edition_of(
    [("It snowed. We left.", "Es schneite. Wir gingen."), ("Why?", "Warum?"), ("Hush.", "Hush.")],
    confirmed={2},
    untranslated={3},
    notes={2: "Too <blunt>?"},
)


@pytest.mark.parametrize(("write", "module"), ALL)
@given(pairs)
def test_text_and_marks_come_back_the_same(write, module, pairs):
    units = module.units(write(edition_of(pairs)), "en", "de", "ours")
    assert [(unit.source, unit.target) for unit in units] == pairs
    assert all(unit.untouched for unit in units) == (module is xliff)


@pytest.mark.parametrize(("write", "module"), ALL)
@given(pairs)
def test_the_source_rendering_reads_as_the_same_book(write, module, pairs):
    edition = edition_of(pairs)
    data = write(replace(edition, language="en", texts=edition.book.source()))
    assert assemble(module.read(data, "en"), "en").source() == edition.book.source()


@pytest.mark.slow
@pytest.mark.parametrize(("write", "module"), ALL)
@given(pairs=pairs)
def test_exports_are_valid(write, module, faults, pairs):
    edition = edition_of([*pairs, ("Left.", "Left.")], confirmed={1}, notes={1: "a\x01"})
    edition = replace(edition, untranslated={len(pairs) + 1})
    assert not faults(write(edition))
    assert not faults(write(replace(edition, language="en", texts=edition.book.source())))


@pytest.mark.parametrize("write", XLIFF)
def test_states_notes_and_segments_come_back(write):
    units = xliff.units(write(TALE), "en", "de", "ours")
    assert [(u.segment, u.confirmed, u.note, u.target is None) for u in units] == [
        (1, False, "", False),
        (2, True, "Too <blunt>?", False),
        (3, False, "", True),
    ]


@pytest.mark.parametrize("write", XLIFF)
def test_only_what_the_reviewer_changed_is_touched(write):
    units = xliff.units(write(TALE).replace(b"Warum", b"Wieso"), "en", "de", "ours")
    assert [unit.untouched for unit in units] == [True, False, True]


@pytest.mark.parametrize("identity", ["", "theirs"])
def test_another_project_finds_no_segments_of_its_own(identity):
    units = xliff.units(xliff.write(TALE), "en", "de", identity)
    assert {(unit.segment, unit.untouched) for unit in units} == {(None, False)}


def test_a_source_that_a_tool_copied_into_an_empty_target_is_no_translation():
    data = xliff.write(TALE).replace(b"Hush.</source>", b"Hush.</source><target>Hush.</target>")
    last = xliff.units(data, "en", "de", "ours")[-1]
    assert (last.target, last.untouched) == (None, True)


def test_a_unit_cut_with_mrk_comes_back_whole():
    cut = '<mrk mtype="seg" mid="1">{}</mrk> <mrk mtype="seg" mid="2">{}</mrk>'.format
    data = xliff.write(TALE).decode().replace("Es schneite. Wir gingen.", cut("Es schneite.", "Wir flohen."))
    data = data.replace(
        "left.</source>", f"left.</source><seg-source>{cut('It snowed.', 'We left.')}</seg-source>"
    )
    first, *others = xliff.units(data.encode(), "en", "de", "ours")
    assert (first.segment, first.target, len(others)) == (1, Text("Es schneite. Wir flohen."), 2)


def test_a_unit_cut_into_segments_comes_back_whole():
    cut = (
        "<segment><source>It snowed.</source><target>Es schneite.</target></segment>"
        "<ignorable><source> </source></ignorable>"
        "<segment><source>We left.</source><target>Wir gingen.</target></segment>"
    )
    data = re.sub("<segment.*?</segment>", cut, xliff.write_2(TALE).decode(), count=1, flags=re.S)
    assert xliff.units(data.encode(), "en", "de", "ours") == xliff.units(
        xliff.write_2(TALE), "en", "de", "ours"
    )


def test_a_memory_joins_sources_translated_together_and_omits_the_untranslated():
    rows = [("One.", "Eins, zwei."), ("Two.", ""), ("Three.", "Three."), ("Four.", ""), ("Five.", "Fünf.")]
    units = tmx.units(
        tmx.write(edition_of(rows, untranslated={3}, confirmed={5}, notes={2: "x"})), "en", "de"
    )
    assert [(u.source.plain, u.target.plain, u.confirmed, u.note) for u in units] == [
        ("One. Two.", "Eins, zwei.", False, "x"),
        ("Five.", "Fünf.", True, ""),
    ]
