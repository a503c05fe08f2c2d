import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from workbench.book.glossary import Term
from workbench.errors import CopiaError
from workbench.formats.glossary import read_glossary, write_glossary

TERMS = [Term("ferry", "Fähre"), Term("Old Tom", "der alte Tom")]


def read(data, name="terms.csv"):
    return read_glossary(name, data.encode() if isinstance(data, str) else data, "en", "de")


@pytest.mark.parametrize(
    "text",
    [
        "ferry,Fähre\nOld Tom,der alte Tom",
        "ferry = Fähre\r\nOld Tom = der alte Tom\r\n",
        "sep=;\nSOURCE;Target\nferry;Fähre\nOld Tom;der alte Tom\nferry;Fähre\n",
        'Names, places\n\n\tDeutsch\t\tEnglisch\n\tFähre\t\t"ferry"\n\t\t\t\n\tder alte Tom\t\tOld Tom',
        "fr,de-AT,EN_us\nbac,Fähre,ferry\nTom,der alte Tom,Old Tom\nrive,,bank",
        "Übersetzung;Begriff\nFähre;ferry\nder alte Tom;Old Tom",
        "Term (de)|Term (en)\nFähre|ferry\nder alte Tom|Old Tom",
        "English,Translation\nferry,Fähre\nOld Tom,der alte Tom",
        "My glossary\n1,ferry,Fähre\n2,Old Tom,der alte Tom",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_table_reads_the_same_however_it_was_saved(text, encoding):
    assert read(text.encode(encoding)) == TERMS


def test_control_characters_are_no_part_of_a_term():
    assert read("ferry,Fähre\x0b\x01\nOld\x0bTom,der alte Tom") == TERMS


def test_entries_that_look_like_headings_or_quotations_are_entries():
    terms = read('source;Quelle\n"Red" Ned;Ned, der Rote\nGerman;Deutsch')
    assert [term.source for term in terms] == ["source", '"Red" Ned', "German"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("English,French\nferry,bac", r"no German text \(it has en, fr\)"),
        ("en,de-DE,de-CH\nferry,Fähre,Fähri", "'de-DE' and 'de-CH'"),
        ("ferry,bac,Fähre,veer", "4 columns and no header"),
        ("Term,Definition\nferry,a boat", "names no German column"),
        ('ferry,"Fähre\nbank,Ufer\n', "never closed"),
        ("ferry\nbank", "no term with a translation"),
        ("", "empty"),
    ],
)
def test_an_ambiguous_table_is_refused_with_the_cause(text, cause):
    with pytest.raises(CopiaError, match=cause):
        read(text)


def test_a_workbook_gives_the_terms_of_every_headed_sheet():
    book = Workbook()
    book.active.append(["Deadline", "May"])
    for rows in (
        [["Places"], [], ["German", "English", "Notes"], [13, 13.0, "a room"]],
        [["en", "de"], ["a", "b"]],
    ):
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    assert read(saved.getvalue(), "Terms.XLSX") == [Term("13", "13", "a room"), Term("a", "b")]
    with pytest.raises(CopiaError, match="damaged"):
        read(saved.getvalue()[:900], "terms.xlsx")


def test_a_term_base_gives_the_preferred_term_and_no_deprecated_one():
    status = '<termSec><term>{}</term><termNote type="administrativeStatus">{}Term</termNote></termSec>'
    english = status.format("wherry", "deprecated") + status.format("ferry", "admitted")
    german = status.format("Kahn", "admitted") + status.format("Fähre", "preferred")
    data = f"""<tbx xmlns="urn:iso:std:iso:30042:ed-2"><text><body><conceptEntry><note>A boat</note>
    <langSec xml:lang="en-GB">{english}</langSec><langSec xml:lang="DE">{german}</langSec>
    </conceptEntry></body></text></tbx>"""
    assert read(data, "terms.tbx") == [Term("ferry", "Fähre", "A boat")]


@pytest.mark.slow
def test_real_term_bases_are_read(shared):
    found = [
        read_glossary(p.name, p.read_bytes(), "en", "fr") for p in (shared / "formats" / "tbx").iterdir()
    ]
    assert found and all(len(terms) >= 3 for terms in found)


cells = st.text("=+-@'\",;aß語", min_size=1, max_size=6)


@given(st.lists(st.builds(Term, cells, cells, cells), min_size=1, unique_by=lambda term: term.source))
def test_a_written_glossary_holds_no_formula_and_reads_back_the_same(terms):
    terms = [*terms, Term("=SUM(A1)", "x", "two\nlines")]
    data = write_glossary(terms, "en", "de")
    assert not any(cell[0] in "=+-@" for row in csv.reader(io.StringIO(data.decode())) for cell in row)
    assert read(data) == terms
