import csv
import io

import pytest

from tests.jobs.training import toy
from workbench.book.link import Alignment, Link
from workbench.book.structure import REFERENCE, Segment
from workbench.book.text import Text
from workbench.errors import CopiaError
from workbench.jobs.export import export
from workbench.jobs.new import new_project
from workbench.jobs.training.parallel import read_corpus
from workbench.progress import finish
from workbench.project.store import open_project
from workbench.training.folder import claimed
from workbench.training.lesson import ORIGINAL

ROWS = [
    ('"Come in," she said; it was late.', '"Herein", sagte sie; es war spät.'),
    ('"The door is open.', '"Die Tür ist offen.'),
    ('Shut it behind you."', 'Mach sie hinter dir zu."'),
    ('"No."', '"Nein."'),
    *toy.pairs(30),
]


def read(*places, source="en", target="de"):
    return [(pair.source, pair.target) for pair in finish(read_corpus(places, source, target)).pairs]


def tabbed(rows):
    return "".join("\t".join(row) + "\n" for row in rows)


def spreadsheet(rows, separator):
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=separator).writerows(rows)
    return buffer.getvalue()


TURNED = [row[::-1] for row in ROWS]
TABLES = {
    "bare.tsv": tabbed(ROWS).encode(),
    "unicode.txt": tabbed(ROWS).replace("\n", "\r\n").encode("utf-16"),
    "titled.tsv": tabbed([("My novel",), (), ("German", "English"), *TURNED, ("", "")]).encode("cp1252"),
    "turned.tsv": tabbed(TURNED).encode(),
    "numbered.tsv": tabbed((str(n), *row) for n, row in enumerate(ROWS)).encode(),
    "excel.tsv": spreadsheet([("source", "target"), *ROWS], "\t").encode("utf-8-sig"),
    "comma.CSV": spreadsheet(ROWS, ",").encode(),
    "semicolon.csv": spreadsheet([("de", "en"), *TURNED], ";").encode(),
}


@pytest.mark.parametrize("name", TABLES)
def test_a_table_reads_alike_however_it_was_saved(name, tmp_path):
    (tmp_path / name).write_bytes(TABLES[name])
    assert read(tmp_path / name) == ROWS
    assert read(tmp_path / name, source="de", target="en") == TURNED


def test_a_table_of_one_column_is_refused(tmp_path):
    with pytest.raises(CopiaError, match="one column"):
        read(toy.table(tmp_path / "a.tsv", [row[:1] for row in ROWS]))


def halves(folder, names, rows=ROWS):
    for name, side in zip(names, zip(*rows, strict=True), strict=True):
        (folder / name).write_text("\n".join(side) + "\n", encoding="utf-8")
    return [folder / name for name in names]


@pytest.mark.parametrize(
    "names", [("a.en", "a.de"), ("a.en-de.en", "a.en-de.de"), ("en.txt", "de.txt"), ("one.txt", "two.txt")]
)
def test_two_files_pair_in_either_order(names, tmp_path):
    first, second = halves(tmp_path, names)
    assert read(first, second) == read(second, first) == ROWS


def test_a_prefix_or_a_folder_finds_both_files(tmp_path):
    halves(tmp_path, ("novel.en", "novel.de"))
    (tmp_path / "novel.fr").write_text("Bonjour.")
    assert read(tmp_path / "novel") == read(tmp_path) == ROWS


def test_unequal_line_counts_are_refused(tmp_path):
    first, second = halves(tmp_path, ("a.en", "a.de"))
    second.write_text("\n".join(row[1] for row in ROWS[1:]), encoding="utf-8")
    with pytest.raises(CopiaError, match=r"has 34 lines and .* has 33"):
        read(first, second)


def test_lines_that_have_slipped_are_refused(tmp_path):
    rows = [
        (" ".join([own] * (1 + n * n % 5)), " ".join([other] * (1 + n % 2)))
        for n, (own, other) in enumerate(toy.pairs(60))
    ]
    with pytest.raises(CopiaError, match="not in step"):
        read(*halves(tmp_path, ("a.en", "a.de"), rows))


def test_another_language_than_was_named_is_refused(tmp_path):
    with pytest.raises(CopiaError, match="German where French should be"):
        read(toy.table(tmp_path / "a.tsv", ROWS), target="fr")


@pytest.fixture
def novel(tmp_path):
    (tmp_path / "novel.txt").write_text("It rained. We stayed. Night fell. She slept. He read.")
    path = finish(new_project(tmp_path / "novel.txt", tmp_path / "novel.copia", "en", "de"))
    with open_project(path) as project, project.transaction():
        ids = [segment.id for segment in project.book().segments()]
        texts = {1: Segment(1, Text("Es regnete, und wir blieben.")), 2: Segment(2, Text("Wer weiß."))}
        links = [Link(tuple(ids[:2]), (1,)), Link((ids[2],), (2,), 0.2), Link(tuple(ids[3:]), ())]
        project.alignments.store(REFERENCE, Alignment(texts, links))
        project.drafts.write(ids[3], Text("Sie schlief."), "typed", confirmed=True)
        project.drafts.write(ids[4], Text("Er liest."), "typed")
    return path


def test_a_project_gives_its_strong_links_and_its_confirmed_draft(novel):
    assert read(novel) == [
        ("She slept.", "Sie schlief."),
        ("It rained. We stayed.", "Es regnete, und wir blieben."),
    ]
    turned = finish(read_corpus([novel], "de", "en"))
    assert [(pair.source[:3], pair.tag) for pair in turned.pairs] == [("Sie", ORIGINAL), ("Es ", ORIGINAL)]
    assert turned.dropped == {"weakly aligned": 1}


@pytest.mark.parametrize("name", ["out.tmx", "out.xlf"])
def test_an_exchange_file_gives_its_confirmed_units_in_either_direction(name, novel, tmp_path):
    finish(export(novel, tmp_path / name))
    assert read(tmp_path / name) == [("She slept.", "Sie schlief.")]
    assert read(tmp_path / name, source="de", target="en") == [("Sie schlief.", "She slept.")]


def parted(folder, name, rows):
    folder.mkdir(parents=True, exist_ok=True)
    for code, lines in zip(("en", "de"), zip(*rows, strict=True), strict=True):
        (folder / f"{name}.{code}").write_text("\n".join(lines), encoding="utf-8")


def test_a_folder_s_test_set_and_dictionaries_are_not_learnt_unless_named(tmp_path):
    rows = toy.pairs(30)
    for name, share in ("train", rows[:20]), ("valid", rows[20:25]), ("test2016", rows[25:]):
        parted(tmp_path, name, share)
    parted(tmp_path / "data-bin", "dict", [("the 9", "die 9")])
    assert read(tmp_path) == rows[:20]
    assert read(tmp_path, tmp_path / "valid") == rows[:25]
    with pytest.raises(CopiaError, match="holds training data too"):
        finish(read_corpus([tmp_path], "en", "de", role="test"))


def test_what_a_training_run_left_in_a_folder_is_no_data(tmp_path):
    rows = toy.pairs(30)
    toy.table(tmp_path / "novels.tsv", rows[:20])
    with claimed(tmp_path / "model", {}):
        parted(tmp_path / "model" / "work" / "fairseq", "train", rows[20:])
    assert read(tmp_path) == rows[:20]
