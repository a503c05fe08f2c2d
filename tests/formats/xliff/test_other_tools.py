"""XLIFF and TMX files that other programs made."""

from dataclasses import replace

import pytest
from lxml import etree

from workbench.book.structure import Original
from workbench.book.text import Mark, MarkKind, Text
from workbench.errors import CopiaError
from workbench.formats import book_from, tmx, xliff
from workbench.formats.edition import Edition

TRADOS = b"""<xliff xmlns="urn:oasis:names:tc:xliff:document:1.2" version="1.2" sdl:version="1.0"
 xmlns:sdl="http://sdl.com/FileTypes/SdlXliff/1.0">
<sdl:doc-info><sdl:cmt-def id="c"><sdl:Comment>Which boat?</sdl:Comment></sdl:cmt-def></sdl:doc-info>
<file original="a" datatype="x-a" source-language="EN-gb" target-language="de-AT">
<header><sdl:tag id="7"><sdl:bpt>&lt;cf italic="on"&gt;</sdl:bpt></sdl:tag></header><body>
<trans-unit id="a" translate="no"><source>Page 4</source></trans-unit>
<trans-unit id="b"><source>A <g id="7">red</g> boat.<x id="9"/> It sank.</source>
<seg-source><mrk mtype="seg" mid="1">A <g id="7">red</g> boat.<x id="9"/></mrk>
<mrk mtype="seg" mid="2">It sank.</mrk></seg-source>
<target><mrk mtype="seg" mid="1">Ein <mrk mtype="x-sdl-deleted">Kahn</mrk><mrk mtype="x-sdl-comment"
 sdl:cid="c"><mrk mtype="x-sdl-added">Boot</mrk></mrk>.</mrk> <mrk mtype="seg" mid="2"/></target>
<sdl:seg-defs><sdl:seg id="1" conf="Translated"/><sdl:seg id="2"/></sdl:seg-defs></trans-unit>
</body></file></xliff>"""

MEMOQ = b"""<xliff xmlns="urn:oasis:names:tc:xliff:document:1.2" xmlns:mq="MQXliff" version="1.2">
<file original="a" datatype="x-a" source-language="en" target-language="de"><body>
<trans-unit id="1" mq:status="Proofread"><source>Go.</source>
<target><bpt id="1" rid="3">&lt;i&gt;</bpt><mrk mtype="x-mq-tc" mq:tctype="del">Lauf</mrk>Geh<ept id="2"
 rid="4">&lt;/i&gt;</ept>.</target>
<mq:historical-unit><source>Went.</source><target>Ging.</target></mq:historical-unit>
</trans-unit></body></file></xliff>"""

MEMORY = b"""<tmx version="1.1"><header srclang="fr"/><body>
<tu><tuv lang="FR_fr"><seg>Le <ut>{\\b </ut>bac</seg></tuv><tuv lang="eng"><seg>The ferry</seg></tuv></tu>
<tu><tuv lang="en-US"><seg> Alone </seg></tuv></tu></body></tmx>"""


def edition_of(data, translate, language="de"):
    original = Original("job.xlf", data)
    book = book_from(original, "en")
    texts = {number: translate(text) for number, text in book.source().items()}
    return Edition(book, language, texts, original, confirmed={2}, identity="ours")


def test_trados_segments_changes_comments_and_tags_are_read():
    first, second = xliff.units(TRADOS, "en", "de")
    assert [(mark.kind, mark.start, mark.end) for mark in first.source.marks] == [
        (MarkKind.EMPHASIS, 2, 5),
        (MarkKind.OBJECT, 11, 11),
    ]
    assert (first.target, first.confirmed, first.note) == (Text("Ein Boot."), True, "Which boat?")
    assert (second.source, second.target, second.confirmed) == (Text("It sank."), None, False)


def test_memoq_history_is_left_out_and_its_pairs_are_found():
    (unit,) = xliff.units(MEMOQ, "en", "de")
    assert (unit.target, unit.confirmed) == (
        Text("Geh.", (Mark(MarkKind.EMPHASIS, 0, 3, "", "bpt:1"),)),
        True,
    )


def test_a_memory_reads_in_either_direction():
    units = tmx.units(MEMORY, "en", "fr")
    assert [(u.source.plain, u.target and u.target.plain) for u in units] == [
        ("The ferry", "Le bac"),
        ("Alone", None),
    ]


def test_an_xliff_in_its_target_language_is_its_targets():
    assert [block.text.plain for block in xliff.read(TRADOS, "de").blocks] == ["Ein Boot."]


@pytest.mark.parametrize(
    ("module", "data", "cause"),
    [
        (tmx, MEMORY, r"no Dutch text \(it has en, fr\)"),
        (xliff, TRADOS, r"no Dutch text \(it has de, en\)"),
        (tmx, TRADOS, "not a TMX"),
        (xliff, MEMORY, "not an XLIFF"),
        (xliff, TRADOS[:400], "not sound XML"),
        (tmx, b"%PDF-1.7", "PDF"),
    ],
)
def test_a_wrong_file_is_refused_with_the_cause(module, data, cause):
    with pytest.raises(CopiaError, match=cause):
        module.units(data, "en", "nl")


def test_the_translators_own_italics_take_the_files_tags_and_no_object_is_lost():
    data = xliff.write(edition_of(TRADOS, lambda _: Text("Ja, so.", (Mark(MarkKind.EMPHASIS, 4, 6),))))
    assert b'mid="1">Ja, <g id="7">so</g>.<x id="9"/></mrk> <mrk mtype="seg" mid="2">Ja, <g id="7">' in data
    units = xliff.units(data, "en", "de", "ours")
    assert [(u.segment, u.untouched, u.confirmed) for u in units] == [(1, True, False), (2, True, True)]


def test_targets_in_another_language_are_not_passed_off_as_the_translation():
    edition = replace(edition_of(TRADOS, lambda _: Text("Het zonk."), "nl"), untranslated={1})
    assert [unit.target for unit in xliff.units(xliff.write(edition), "en", "nl")] == [
        None,
        Text("Het zonk."),
    ]


def test_the_source_rendering_is_the_file_itself():
    assert xliff.write(edition_of(TRADOS, lambda text: text, "en")) == TRADOS


@pytest.mark.slow
def test_real_files_take_a_translation_and_keep_the_rest(shared, faults):
    def skeleton(data):
        root = etree.fromstring(data)
        etree.strip_elements(root, "{*}target", "{*}note", "{*}notes")
        return [(e.tag, e.get("id"), (e.text or "").strip()) for e in root.iter("*")]

    paths = sorted((shared / "formats" / "xliff").iterdir())
    assert paths
    for path in paths:
        data = path.read_bytes()
        edition = replace(edition_of(data, lambda text: text.spliced(1, 1, "ü"), "fr"), notes={1: "Check"})
        written = xliff.write(edition)
        units = xliff.units(written, "en", "fr", "ours")
        assert {unit.segment: unit.target for unit in units} == edition.texts, path
        assert [unit.source for unit in units] == list(edition.book.source().values())
        assert skeleton(written) == skeleton(data), path
        assert faults(written) <= faults(data), path


@pytest.mark.slow
def test_real_memories_are_read_with_no_code_in_the_text(shared):
    paths = sorted((shared / "formats" / "tmx").iterdir())
    assert paths
    for path in paths:
        blocks = tmx.read(path.read_bytes(), "en").blocks
        assert len(blocks) == len(etree.parse(path).findall(".//tu")), path
        assert not any("</" in block.text.plain or "{}" in block.text.plain for block in blocks), path
